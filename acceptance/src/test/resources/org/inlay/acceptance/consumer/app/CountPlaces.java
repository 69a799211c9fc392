import java.util.Map;
import org.geotools.api.data.DataStore;
import org.geotools.api.data.DataStoreFinder;
import org.geotools.filter.text.ecql.ECQL;

public class CountPlaces {
  public static void main(String[] args) throws Exception {
    DataStore store = DataStoreFinder.getDataStore(Map.of("dbtype", "inlay", "dataset_url", args[0]));
    System.out.println(store.getFeatureSource("places").getFeatures(ECQL.toFilter("country = 'IS'")).size());
    store.dispose();
  }
}
