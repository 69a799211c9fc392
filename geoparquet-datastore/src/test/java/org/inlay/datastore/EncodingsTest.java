package org.inlay.datastore;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.inlay.datastore.OpenStores.where;

import io.airlift.compress.hadoop.HadoopStreams;
import io.airlift.compress.lz4.Lz4HadoopStreams;
import io.airlift.compress.lzo.LzoHadoopStreams;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.column.ParquetProperties.WriterVersion;
import org.apache.parquet.compression.CompressionCodecFactory;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.io.api.Binary;
import org.geotools.api.feature.simple.SimpleFeature;
import org.geotools.api.filter.Filter;
import org.inlay.datastore.OpenStores.View;
import org.inlay.testkit.ExampleFile;
import org.inlay.testkit.Sql;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** The page versions, encodings and codecs of two writers. */
class EncodingsTest {
  private static final int ROWS = 3000;

  @RegisterExtension final OpenStores stores = new OpenStores();
  @TempDir Path folder;

  private static void fill(Group group, int row) {
    group.add("id", row);
    if (row % 7 != 0 && row / 200 != 3) {
      group.append("flag", row % 3 == 0).append("small", row * 1_000_003 * 7919);
      group.append("big", row % 2 == 0 ? Long.MAX_VALUE - row : Long.MIN_VALUE + row);
      group.append("single", row / 8f).append("wide", -row / 3d).append("text", "é" + row / 2);
      group.add("fixed", Binary.fromString(String.valueOf(1000 + row)));
      Group list = group.addGroup("list");
      IntStream.range(0, row % 4).forEach(i -> list.addGroup("list").add("element", row + i));
    }
  }

  private static ExampleFile allPhysicalTypes() {
    return new ExampleFile(
            """
            required int32 id; optional boolean flag; optional int32 small; optional int64 big;
            optional float single; optional double wide; optional binary text (STRING);
            optional fixed_len_byte_array(4) fixed;
            optional group list (LIST) { repeated group list { required int32 element; } }
            """)
        .options(writer -> writer.withPageRowCountLimit(100).withRowGroupRowCountLimit(2000));
  }

  @ParameterizedTest
  @CsvSource({"PARQUET_1_0, false", "PARQUET_1_0, true", "PARQUET_2_0, false", "PARQUET_2_0, true"})
  void readsPlainDeltaAndDictionaryPages(WriterVersion version, boolean dictionary)
      throws Exception {
    check(
        allPhysicalTypes()
            .options(
                writer -> writer.withWriterVersion(version).withDictionaryEncoding(dictionary)));
  }

  @Test
  void readsAChunkThatOutgrowsItsDictionary() throws Exception {
    check(allPhysicalTypes().options(writer -> writer.withDictionaryPageSize(1024)));
  }

  @Test
  void readsSplitByteStreams() throws Exception {
    ExampleFile file = allPhysicalTypes().options(writer -> writer.withDictionaryEncoding(false));
    for (String column : List.of("small", "big", "single", "wide", "fixed")) {
      file.options(writer -> writer.withByteStreamSplitEncoding(column, true));
    }
    check(file);
  }

  @ParameterizedTest
  @EnumSource(names = {"SNAPPY", "GZIP", "ZSTD", "LZ4_RAW"})
  void readsEachCodecInBothPageVersions(CompressionCodecName codec) throws Exception {
    for (WriterVersion version : WriterVersion.values()) {
      check(
          allPhysicalTypes()
              .options(writer -> writer.withCompressionCodec(codec).withWriterVersion(version)));
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"LZ4", "LZO"})
  void readsHadoopFrames(CompressionCodecName codec) throws Exception {
    HadoopStreams streams =
        codec == CompressionCodecName.LZ4 ? new Lz4HadoopStreams(256) : new LzoHadoopStreams(256);
    check(
        allPhysicalTypes()
            .options(
                w -> w.withCompressionCodec(codec).withCodecFactory(new Frames(codec, streams))));
  }

  @ParameterizedTest
  @CsvSource({"V1, snappy", "V2, brotli", "V2, uncompressed", "V1, lz4_raw", "V2, zstd"})
  void readsWhatDuckDbWrites(String version, String codec) throws Exception {
    Path source =
        allPhysicalTypes().write(folder.resolve("source.parquet"), ROWS, EncodingsTest::fill);
    check(
        Sql.write(
            folder.resolve("copy.parquet"),
            "FROM '" + source + "'",
            "PARQUET_VERSION " + version,
            "COMPRESSION " + codec));
  }

  @Test
  void aPageThatFailsItsChecksumNamesTheFileAndTheColumn() throws Exception {
    Path file = allPhysicalTypes().write(folder.resolve("bad.parquet"), ROWS, EncodingsTest::fill);
    byte[] bytes = Files.readAllBytes(file);
    bytes[200]++;
    View layer = stores.open(Files.write(file, bytes));
    assertThatIOException()
        .isThrownBy(() -> layer.values("id"))
        .withMessageContainingAll("bad.parquet", "column id", "checksum");
  }

  private void check(ExampleFile file) throws Exception {
    check(file.write(Files.createTempFile(folder, "", ".parquet"), ROWS, EncodingsTest::fill));
  }

  private void check(Path file) throws Exception {
    View layer = stores.open(file);
    List<SimpleFeature> features = Stores.read(layer.store(), Filter.INCLUDE);
    assertThat(features.stream().map(SimpleFeature::getAttributes))
        .containsExactlyElementsOf(IntStream.range(0, ROWS).mapToObj(this::expected).toList());
    assertThat(layer.values("list", where("text = 'é1201'")))
        .containsExactly("[2402,2403]", "[2403,2404,2405]");
  }

  private List<Object> expected(int row) {
    if (row % 7 == 0 || row / 200 == 3) {
      return Arrays.asList(row, null, null, null, null, null, null, null, null);
    }
    return List.of(
        row,
        row % 3 == 0,
        row * 1_000_003 * 7919,
        row % 2 == 0 ? Long.MAX_VALUE - row : Long.MIN_VALUE + row,
        row / 8f,
        -row / 3d,
        "é" + row / 2,
        HexFormat.of().formatHex(Binary.fromString(String.valueOf(1000 + row)).getBytes()),
        IntStream.range(row, row + row % 4).boxed().toList().toString().replace(" ", ""));
  }

  /** Hadoop's own codecs for these need libraries that the tests do not have. */
  private record Frames(CompressionCodecName codec, HadoopStreams streams)
      implements CompressionCodecFactory, CompressionCodecFactory.BytesInputCompressor {
    @Override
    public BytesInput compress(BytesInput page) throws IOException {
      ByteArrayOutputStream frames = new ByteArrayOutputStream();
      try (OutputStream out = streams.createOutputStream(frames)) {
        page.writeAllTo(out);
      }
      return BytesInput.from(frames.toByteArray());
    }

    @Override
    public CompressionCodecName getCodecName() {
      return codec;
    }

    @Override
    public BytesInputCompressor getCompressor(CompressionCodecName name) {
      return this;
    }

    @Override
    public BytesInputDecompressor getDecompressor(CompressionCodecName name) {
      throw new UnsupportedOperationException();
    }

    @Override
    public void release() {}
  }
}
