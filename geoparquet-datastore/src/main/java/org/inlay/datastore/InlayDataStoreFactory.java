package org.inlay.datastore;

import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.geotools.api.data.DataAccessFactory.Param;
import org.geotools.api.data.DataStore;
import org.geotools.api.data.DataStoreFactorySpi;
import org.geotools.api.data.Parameter;
import org.geotools.api.referencing.crs.CoordinateReferenceSystem;
import org.inlay.core.cache.DataCache;
import org.inlay.core.dataset.Dataset;
import org.inlay.core.dataset.DatasetLocation;
import org.inlay.core.remote.RemoteUri;
import org.inlay.core.schema.Crs;
import org.inlay.core.storage.LocalStorage;
import org.inlay.crs.CrsDecoder;
import org.jspecify.annotations.Nullable;

/** Opens {@link InlayDataStore}s from connection parameters. */
public final class InlayDataStoreFactory implements DataStoreFactorySpi {
  private static final String TYPE = "inlay";

  public static final Param DBTYPE =
      new Param("dbtype", String.class, "Type", true, TYPE, Map.of(Parameter.LEVEL, "program"));
  public static final PathParam DATASET_URL =
      new PathParam(
          "dataset_url",
          "A GeoParquet file or folder on this server. To browse to a folder, choose its _index.json. Addresses such as https:// go in remote_uri");
  public static final Param REMOTE_URI =
      optional(
          "remote_uri",
          String.class,
          "Instead of dataset_url: a file or folder at s3://, https://, http://, hdfs:// and the like");
  public static final Param NAMESPACE =
      optional("namespace", URI.class, "The namespace of the layers");
  public static final Param LAYER_DEPTH =
      optional(
          "layer_depth",
          Integer.class,
          "Make a layer of each file or folder this many levels down. Leave empty for one layer, or one for each subfolder if any is indexed");
  public static final Param ID_COLUMN =
      optional(
          "id_column",
          String.class,
          "A column of unique text, integers or decimals for feature ids. Leave empty to number the rows");
  public static final Param CRS =
      optional(
          "crs",
          String.class,
          "The CRS of data that declares none or a wrong one, such as EPSG:25832 or 4326");
  public static final Param REFRESH_SECONDS =
      optional(
          "refresh_seconds",
          Integer.class,
          "How often to look for changed files. Leave empty for every 5 seconds, or 60 with remote_uri");
  public static final PathParam INDEX_URL =
      new PathParam("index_url", "A folder with the index of a dataset that cannot be written to");

  static Param optional(String key, Class<?> type, String help) {
    return new Param(key, type, help, false);
  }

  /** GeoServer saves this name in each store, so it must never change. */
  @Override
  public String getDisplayName() {
    return "GeoParquet (Inlay)";
  }

  @Override
  public String getDescription() {
    return "A GeoParquet file or partitioned directory, read-only";
  }

  @Override
  public Param[] getParametersInfo() {
    Stream<Param> general =
        Stream.of(
            DBTYPE,
            DATASET_URL,
            REMOTE_URI,
            NAMESPACE,
            LAYER_DEPTH,
            ID_COLUMN,
            CRS,
            REFRESH_SECONDS,
            INDEX_URL);
    return Stream.concat(general, S3Params.ALL.stream()).toArray(Param[]::new);
  }

  @Override
  public boolean isAvailable() {
    return true;
  }

  /** By the type alone, so that a mistake in any other parameter gets this store's message. */
  @Override
  public boolean canProcess(@Nullable Map<String, ?> parameters) {
    return parameters != null
        && parameters.get(DBTYPE.key) instanceof String type
        && type.equalsIgnoreCase(TYPE);
  }

  @Override
  public InlayDataStore createDataStore(Map<String, ?> parameters) throws IOException {
    return Outages.open(new HashMap<>(parameters), given -> createDataStore(given, true));
  }

  /**
   * Internal: for a short process.
   *
   * @param decodesCrs false to leave the declared CRS out of the feature types, which spares
   *     opening the EPSG database
   */
  public InlayDataStore createDataStore(Map<String, ?> parameters, boolean decodesCrs)
      throws IOException {
    String crsText = text(CRS, parameters);
    CoordinateReferenceSystem crs =
        crsText == null
            ? null
            : CrsDecoder.decode(
                new Crs(crsText.replaceFirst("^\\d+$", "EPSG:$0")), "the crs parameter");
    Integer seconds = count(REFRESH_SECONDS, parameters);
    DatasetLocation source = source(parameters);
    Duration refresh =
        seconds == null ? Dataset.Options.usualRefresh(source) : Duration.ofSeconds(seconds);
    Object namespace = NAMESPACE.lookUp(parameters);
    StoreSettings settings =
        new StoreSettings(
            new Dataset.Options(DataCache.shared(), refresh, crs != null),
            namespace == null ? null : namespace.toString(),
            count(LAYER_DEPTH, parameters),
            text(ID_COLUMN, parameters),
            crs,
            decodesCrs);
    InlayDataStore store = InlayDataStore.open(source, settings);
    store.setDataStoreFactory(this);
    return store;
  }

  @Override
  public DataStore createNewDataStore(Map<String, ?> parameters) {
    throw new UnsupportedOperationException(
        "The store is read-only; `inlay partition` writes data");
  }

  private static DatasetLocation source(Map<String, ?> parameters) throws IOException {
    DatasetLocation source = dataSource(parameters);
    File index = INDEX_URL.fileIn(parameters);
    return index == null ? source : source.withSidecarsIn(new LocalStorage(index.toPath()));
  }

  private static DatasetLocation dataSource(Map<String, ?> parameters) throws IOException {
    File local = DATASET_URL.fileIn(parameters);
    String remote = text(REMOTE_URI, parameters);
    if (remote == null && local != null) {
      return DatasetLocation.local(local.toPath());
    }
    if (remote == null || local != null) {
      throw new IOException(
          "Set dataset_url to a GeoParquet file or directory, or else remote_uri, but not both");
    }
    if (!RemoteUri.isRemote(remote)) {
      throw new IOException(
          "remote_uri takes an address such as s3://bucket/folder; a local path goes in dataset_url");
    }
    return DatasetLocation.remote(remote.replaceFirst("/_index\\.json$", "/"), parameters);
  }

  private static @Nullable String text(Param param, Map<String, ?> parameters) throws IOException {
    return param.lookUp(parameters) instanceof String text && !text.isBlank() ? text.strip() : null;
  }

  private static @Nullable Integer count(Param param, Map<String, ?> parameters)
      throws IOException {
    Object given = parameters.get(param.key);
    String text = given == null ? "" : given.toString().strip();
    if (!text.matches("\\d{0,9}")) {
      throw new IOException(param.key + " must be a whole number, 0 or more, and not " + text);
    }
    return text.isEmpty() ? null : Integer.valueOf(text);
  }
}
