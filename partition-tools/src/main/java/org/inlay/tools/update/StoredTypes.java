package org.inlay.tools.update;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import org.apache.parquet.format.SchemaElement;
import org.inlay.core.DataException;
import org.inlay.core.dataset.Snapshot;
import org.inlay.core.pack.Casts;
import org.inlay.core.pack.Widening;
import org.inlay.core.parquet.Field;
import org.inlay.core.read.DataFile;
import org.inlay.core.schema.Attribute;
import org.inlay.core.schema.AttributeType;
import org.inlay.core.schema.Scalar;
import org.inlay.core.schema.Schema;
import org.inlay.core.storage.IoCounters;
import org.inlay.core.write.ByteBuilder;
import org.inlay.tools.input.InputFile;
import org.inlay.tools.input.ValueSink;
import org.inlay.tools.partition.source.RowSource;
import org.jspecify.annotations.Nullable;

/**
 * The Parquet types of a dataset's plain columns, which rows that are added to it take. A column is
 * widened only for a value that its type cannot hold.
 */
public final class StoredTypes {
  private final Map<String, Field> columns = new HashMap<>();
  private final Schema schema;

  public StoredTypes(Snapshot dataset) throws IOException {
    schema = dataset.schema();
    DataFile newest = dataset.files().get(dataset.files().size() - 1);
    Field root = newest.open(new IoCounters(), false).layout().parquet().root();
    for (Attribute attribute : schema.attributes()) {
      Field field = root.child(attribute.name());
      if (field == null || !isPlain(field) || Scalar.of(field).type() != attribute.type()) {
        field = usualType(attribute);
      }
      if (field != null && attribute.type() != AttributeType.NULL) {
        columns.put(attribute.name(), field);
      }
    }
  }

  /** For a hive key, and for a column that the newest file lacks or has in a narrower type. */
  private static @Nullable Field usualType(Attribute attribute) {
    return switch (attribute.type()) {
      case GEOMETRY, JSON, TIMESTAMP, DECIMAL -> null;
      default -> Widening.valueType(attribute.type()).field(attribute.name());
    };
  }

  private static boolean isPlain(Field field) {
    return field.isLeaf() && !field.isRepeated();
  }

  /** The types to read text as. A UUID, JSON, a time or bytes count as {@code JSON}. */
  public Map<String, AttributeType> forText() {
    Map<String, AttributeType> types = new HashMap<>();
    columns.forEach(
        (name, field) ->
            types.put(
                Schema.folded(name),
                Casts.parsesText(field) ? AttributeType.JSON : Scalar.of(field).type()));
    return types;
  }

  /**
   * The input, with the dataset's type for each column whose values fit it.
   *
   * @param name the input's, for messages
   * @param narrows false to leave a column that is wider than the dataset's as it is
   */
  public RowSource.Input applyTo(
      RowSource.Input input, String name, boolean narrows, Map<String, ?> parameters)
      throws IOException {
    List<SchemaElement> casts = new ArrayList<>();
    try (RowSource rows = RowSource.open(List.of(input), parameters)) {
      for (Field own : rows.schema().fields()) {
        Attribute attribute = schema.match(own.name());
        Field stored = attribute == null ? null : columns.get(attribute.name());
        if (stored == null || !isPlain(own) || input.options().isText(own.name())) {
          continue;
        }
        if (own.logicalType().isSetTIMESTAMP()
            && stored.logicalType().isSetTIMESTAMP()
            && Widening.isLocal(own) != Widening.isLocal(stored)) {
          throw new DataException(
              name,
              "the times in column "
                  + own.name()
                  + " must have a zone if the dataset's do, and none if they do not");
        }
        boolean merges = !Casts.parsesText(stored) && Widening.common(stored, own) != null;
        if (!Widening.sameType(own, stored) && isCastTo(stored) && (narrows || !merges)) {
          Fit fit = new Fit(stored);
          rows.readValues(own.name(), fit);
          Field type = fit.type(merges, name);
          if (type != null) {
            SchemaElement element = type.element().deepCopy().setName(own.name());
            casts.add(element.setRepetition_type(own.element().repetition_type));
          }
        }
      }
    }
    return new RowSource.Input(input.location(), input.options().casting(casts));
  }

  /** Other types do not become plain text unasked, and nothing writes 16-bit floats. */
  private static boolean isCastTo(Field stored) {
    return Casts.parsesText(stored)
        || (Scalar.of(stored).type() != AttributeType.STRING
            && !stored.logicalType().isSetFLOAT16());
  }

  /** Tries each value of a column in the dataset's type. */
  private static final class Fit implements ValueSink {
    private final Field stored;
    private final BiConsumer<Object, ByteBuilder> writer;
    private final ByteBuilder discarded = new ByteBuilder();
    private @Nullable String misfit;
    private boolean allNumbers = true;
    private int scale;

    Fit(Field stored) {
      this.stored = stored;
      this.writer = Casts.writer(stored);
    }

    @Override
    public void accept(Object value) {
      try {
        if (stored.isDecimal()) {
          scale = Math.max(scale, Casts.decimal(value).stripTrailingZeros().scale());
        }
        discarded.clear();
        writer.accept(value, discarded);
      } catch (ArithmeticException | IllegalArgumentException e) {
        allNumbers &= e instanceof ArithmeticException;
        if (misfit == null) {
          misfit =
              "%s in column %s does not fit the dataset's type: %s"
                  .formatted(
                      InputFile.quote(AttributeType.format(value)), stored.name(), e.getMessage());
        }
      }
    }

    /** Null if the column keeps its own type, which then widens the dataset's. */
    @Nullable Field type(boolean merges, String input) throws DataException {
      if (misfit == null) {
        return stored;
      }
      if (stored.isDecimal() && allNumbers && scale <= Widening.DECIMAL_DIGITS) {
        return Widening.decimal(stored.name(), scale);
      }
      if (!merges) {
        throw new DataException(input, misfit);
      }
      return null;
    }
  }
}
