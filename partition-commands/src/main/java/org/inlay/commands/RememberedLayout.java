package org.inlay.commands;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import java.io.IOException;
import java.net.URLDecoder;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.inlay.core.remote.RemoteUri;
import org.inlay.tools.input.Inputs;
import org.inlay.tools.partition.PartitionOptions;
import org.inlay.tools.partition.output.Destination;
import org.inlay.tools.partition.output.WriteMode;
import org.inlay.tools.partition.source.PlainParquet;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/**
 * Fills in the layout options that a command leaves out from those that the dataset records. They
 * are recorded as they were typed, and parsed again.
 */
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class RememberedLayout {
  private static final String PROPERTY = "layout";

  /** Giving one option of a group replaces the whole group, as they only make sense together. */
  private static final List<List<String>> GROUPS =
      List.of(
          List.of(
              "--by",
              "--partitions",
              "--level",
              "--grid",
              "--resolution",
              "--regions",
              "--region-column"),
          List.of("--hive"),
          List.of("--sort"),
          List.of("--preset"),
          List.of("--geoparquet"),
          List.of("--boundary-crs", "--boundary-layer", "--boundary-encoding"));

  @Mixin private LayoutOptions layout;
  @Mixin private InputOptions formats;

  /** Words such as {@code --hive=year(start)}. */
  private final List<String> words = new ArrayList<>();

  private final List<String> recalled = new ArrayList<>();

  /** With {@code recall} false, only the command's own options count. */
  RememberedLayout(CommandSpec command, Destination destination, boolean recall, JobRunner runner)
      throws IOException {
    List<String> recorded = recall ? recorded(destination) : List.of();
    for (List<String> group : GROUPS) {
      List<String> typed = typed(command, group);
      words.addAll(typed);
      if (typed.isEmpty()) {
        recorded.stream()
            .filter(word -> group.contains(word.split("=", 2)[0]))
            .forEach(recalled::add);
      }
    }
    words.addAll(recalled);
    List<String> all = new ArrayList<>(words);
    all.addAll(typed(command, List.of("--lookup", "--text", "--decimal", "--date-order")));
    new CommandLine(this)
        .registerConverter(Path.class, runner::path)
        .setCaseInsensitiveEnumValuesAllowed(true)
        .parseArgs(all.toArray(String[]::new));
  }

  private static List<String> typed(CommandSpec command, List<String> names) {
    List<String> words = new ArrayList<>();
    for (String name : names) {
      OptionSpec option = command.findOption(name);
      for (String value : option == null ? List.<String>of() : option.originalStringValues()) {
        boolean isLocalFile = name.equals("--regions") && !RemoteUri.isRemote(value);
        words.add(name + "=" + (isLocalFile ? Path.of(value).toAbsolutePath() : value));
      }
    }
    return words;
  }

  /** Where nothing is recorded, a change in place still keeps the hive directories. */
  private static List<String> recorded(Destination destination) throws IOException {
    List<String> words = new ArrayList<>();
    JsonNode recorded = destination.property(PROPERTY);
    if (recorded != null) {
      recorded.forEach(word -> words.add(word.asText()));
    } else if (destination.mode() == WriteMode.UPDATE && !destination.fileNames().isEmpty()) {
      Matcher level = Pattern.compile("([^/=]+)=[^/]*/").matcher(destination.fileNames().get(0));
      while (level.find()) {
        words.add("--hive=" + URLDecoder.decode(level.group(1).replace("+", "%2B"), UTF_8));
      }
    }
    return words;
  }

  /** The options that come from the dataset and not from the command; empty if there are none. */
  String recalled() {
    return String.join(" ", recalled);
  }

  /** Has the commit record these options for later runs. An address loses any secret. */
  void recordIn(Destination destination) throws IOException {
    ArrayNode array = JsonNodeFactory.instance.arrayNode();
    for (String word : words) {
      String[] option = word.split("=", 2);
      array.add(option[0].equals("--regions") ? "--regions=" + RemoteUri.display(option[1]) : word);
    }
    destination.setProperty(PROPERTY, array);
  }

  PartitionOptions toOptions(Inputs converted) throws IOException {
    Path regions = layout.regions;
    return layout.toOptions(
        regions == null
            ? null
            : PlainParquet.asGeoParquet(converted, regions, formats.ofBoundaries()));
  }
}
