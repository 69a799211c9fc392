package org.inlay.tools.input;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import java.io.EOFException;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.zip.ZipException;
import org.inlay.core.DataException;
import org.inlay.core.dataset.DatasetLayout;
import org.inlay.core.remote.RemoteUri;
import org.inlay.core.schema.Attribute;
import org.jspecify.annotations.Nullable;

/**
 * Converts an input of any supported format to GeoParquet, unless it is Parquet already. Converted
 * files are temporary, and last until this is closed.
 */
public final class Inputs implements AutoCloseable {
  private static final String STANDARD_INPUT = "-";
  private static final int HEAD_BYTES = 4096;

  private final Path scratchParent;
  private final Consumer<String> notes;

  /** For each temporary file, the input that it was made from. */
  private final Map<File, Path> origins = new ConcurrentHashMap<>();

  private final Thread cleanUp = new Thread(this::deleteAll);

  private enum Format {
    PARQUET,
    GEOJSON,
    CSV,
    GEOPACKAGE,
    OTHER
  }

  /**
   * @param scratchParent where converted files go; null for the system's temporary directory
   * @param notes told of what the user should know but that stops nothing
   */
  public Inputs(@Nullable Path scratchParent, Consumer<String> notes) {
    this.scratchParent =
        requireNonNullElse(scratchParent, Path.of(System.getProperty("java.io.tmpdir")));
    this.notes = notes;
  }

  /**
   * An input as Parquet. Unless it was converted, the options have yet to be applied to it.
   *
   * @param key the one column of a database table's primary key
   */
  public record Table(Path path, boolean converted, @Nullable String key) {}

  /** Tells the user of something that stops nothing. */
  public void note(String message) {
    notes.accept(message);
  }

  /** Those of a GeoPackage. */
  public List<Layer> layers(String input, ReadOptions options) throws IOException {
    if (!RemoteUri.isRemote(input) && !isPipe(Path.of(input))) {
      InputFile file = rereadable(Path.of(input), options);
      if (formatOf(file) == Format.GEOPACKAGE) {
        return GeoPackageInput.layers(file);
      }
    }
    throw new IllegalArgumentException("--all-layers takes a database or a GeoPackage file");
  }

  /** The input itself if it is Parquet already, and otherwise a file with the same rows. */
  public Table asTable(Path input, ReadOptions options) throws IOException {
    InputFile file = rereadable(input, options);
    try {
      Format format = formatOf(file);
      if (file.gzipped() && format != Format.GEOJSON && format != Format.CSV) {
        throw file.fault("only GeoJSON and CSV are read compressed; run gunzip on it first");
      }
      if (format == Format.PARQUET) {
        return new Table(file.path(), false, null);
      }
      Path output = newFile(input, ".parquet");
      switch (format) {
        case GEOJSON -> GeoJsonInput.convert(file, output);
        case CSV -> CsvInput.convert(file, output);
        case GEOPACKAGE -> GeoPackageInput.convert(file, options.layer(), output);
        default -> OgrInput.convert(file, newFile(input, ".gpkg"), output);
      }
      return new Table(output, true, null);
    } catch (ZipException | EOFException e) {
      throw file.fault("its gzip data is damaged or cut short", e);
    }
  }

  /** Gives the keys that a text file or a Parquet table lists. */
  public void readKeys(Path input, ReadOptions options, Attribute key, ValueSink sink)
      throws IOException {
    InputFile file = rereadable(input, options);
    Format format = Files.size(file.path()) == 0 ? Format.CSV : formatOf(file);
    if (format == Format.PARQUET) {
      KeyFile.readParquet(file, key, sink);
    } else {
      KeyFile.readText(file, key, sink);
    }
  }

  /** Whether the input is standard input, or something else that can be read only once. */
  public static boolean isPipe(Path input) {
    return input.toString().equals(STANDARD_INPUT)
        || (Files.exists(input) && !Files.isRegularFile(input) && !Files.isDirectory(input));
  }

  /** Types are inferred in one pass and written in another, so a pipe is saved first. */
  private InputFile rereadable(Path input, ReadOptions options) throws IOException {
    String name = input.toString();
    if (!isPipe(input)) {
      boolean gzipped =
          extension(name).equals("gz")
              && Files.isRegularFile(input)
              && !DatasetLayout.isParquet(input);
      return new InputFile(input, name, gzipped, options, notes);
    }
    boolean isStandardInput = name.equals(STANDARD_INPUT);
    Path saved = newFile(input, "");
    if (isStandardInput) {
      Files.copy(System.in, saved);
    } else {
      try (InputStream pipe = Files.newInputStream(input)) {
        Files.copy(pipe, saved);
      }
    }
    return new InputFile(saved, isStandardInput ? "standard input" : name, false, options, notes);
  }

  private static Format formatOf(InputFile file) throws IOException {
    String name = file.name();
    String extension = extension(file.gzipped() ? name.substring(0, name.length() - 3) : name);
    if (Files.isDirectory(file.path())) {
      return extension.equals("gdb") ? Format.OTHER : Format.PARQUET;
    }
    if (Files.size(file.path()) == 0) {
      throw file.fault("it is empty");
    }
    if (DatasetLayout.hasParquetExtension(name)) {
      return Format.PARQUET;
    }
    return switch (extension) {
      case "geojson", "geojsonl", "geojsons", "geojsonseq", "json", "jsonl", "ndjson" ->
          Format.GEOJSON;
      case "csv", "tsv", "psv", "txt" -> Format.CSV;
      case "gpkg" -> Format.GEOPACKAGE;
      default -> formatByContent(file, extension.isEmpty());
    };
  }

  private static Format formatByContent(InputFile file, boolean unnamed) throws IOException {
    String head;
    try (InputStream bytes = file.open()) {
      head = new String(bytes.readNBytes(HEAD_BYTES), UTF_8);
    }
    if (head.startsWith("PAR1")) {
      return Format.PARQUET;
    }
    if (!unnamed) {
      return Format.OTHER;
    }
    if (head.startsWith("SQLite format 3")) {
      return Format.GEOPACKAGE;
    }
    return head.matches("(?s)[\\s\\uFEFF\\x1E]*[{\\[].*") ? Format.GEOJSON : Format.CSV;
  }

  private static String extension(String path) {
    int dot = path.lastIndexOf('.');
    boolean inName = dot > Math.max(path.lastIndexOf('/'), path.lastIndexOf('\\'));
    return inName ? path.substring(dot + 1).toLowerCase(Locale.ROOT) : "";
  }

  /** Named after the input, so that a later message about the file still says which it is. */
  public Path newFile(Path input, String extension) throws IOException {
    if (!Files.isDirectory(scratchParent)) {
      Files.createDirectories(scratchParent);
    }
    Path folder = Files.createTempDirectory(scratchParent.toAbsolutePath(), "inlay-input-");
    if (origins.isEmpty()) {
      Runtime.getRuntime().addShutdownHook(cleanUp);
    }
    Path file = folder.resolve(input.getFileName() + extension);
    origins.put(file.toFile(), input);
    return file;
  }

  /** Whether a location is that of a temporary file. */
  public boolean holds(String location) {
    return origins.containsKey(new File(location));
  }

  /** The same fault, naming the user's inputs in place of the temporary files made from them. */
  public IOException withInputNames(DataException fault) {
    String message = String.valueOf(fault.getMessage());
    for (Map.Entry<File, Path> origin : origins.entrySet()) {
      message = message.replace(origin.getKey().toString(), origin.getValue().toString());
    }
    return message.equals(fault.getMessage()) ? fault : new IOException(message, fault);
  }

  private void deleteAll() {
    for (File file : origins.keySet()) {
      File folder = file.getParentFile();
      Arrays.stream(requireNonNullElse(folder.listFiles(), new File[0])).forEach(File::delete);
      folder.delete();
    }
  }

  @Override
  public void close() {
    deleteAll();
    Runtime.getRuntime().removeShutdownHook(cleanUp);
  }
}
