package org.inlay.core.parquet;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Type;
import org.jspecify.annotations.Nullable;

/** A node of a file's schema, with the levels at which its values are defined and repeat. */
public final class Field {
  private static final int MAX_DEPTH = 100;
  private static final LogicalType NO_TYPE = new LogicalType();

  private final SchemaElement element;
  private final String path;
  private final int definition;
  private final int repetition;
  private final int firstLeaf;
  private final List<Field> children = new ArrayList<>();
  private final List<Field> leaves = new ArrayList<>();

  private Field(SchemaElement element, @Nullable Field parent, int firstLeaf) {
    this.element = element;
    this.firstLeaf = firstLeaf;
    if (parent == null) {
      path = "";
      definition = 0;
      repetition = 0;
    } else {
      boolean required = !isRepeated() && element.repetition_type != FieldRepetitionType.OPTIONAL;
      path = parent.path.isEmpty() ? element.name : parent.path + "." + element.name;
      definition = parent.definition + (required ? 0 : 1);
      repetition = parent.repetition + (isRepeated() ? 1 : 0);
    }
  }

  /** Builds the tree from a footer's depth-first list. */
  public static Field root(List<SchemaElement> elements) {
    return read(elements.iterator(), null, 0, 0);
  }

  private static Field read(
      Iterator<SchemaElement> elements, @Nullable Field parent, int firstLeaf, int depth) {
    if (depth > MAX_DEPTH) {
      throw new IllegalArgumentException("columns nest deeper than " + MAX_DEPTH);
    }
    Field field = new Field(elements.next(), parent, firstLeaf);
    if (parent != null && field.element.isSetType() && field.element.num_children == 0) {
      field.leaves.add(field);
    }
    for (int i = 0; i < field.element.num_children; i++) {
      Field child = read(elements, field, firstLeaf + field.leaves.size(), depth + 1);
      field.children.add(child);
      field.leaves.addAll(child.leaves);
    }
    return field;
  }

  public SchemaElement element() {
    return element;
  }

  public String name() {
    return element.name;
  }

  /** The names from the root down, joined by dots. */
  public String path() {
    return path;
  }

  public Type type() {
    return element.type;
  }

  public LogicalType logicalType() {
    return element.isSetLogicalType() ? element.logicalType : NO_TYPE;
  }

  public int definition() {
    return definition;
  }

  public int repetition() {
    return repetition;
  }

  /** The position, among a row group's column chunks, of the first leaf at or below this node. */
  public int column() {
    return firstLeaf;
  }

  public List<Field> children() {
    return children;
  }

  public List<Field> leaves() {
    return leaves;
  }

  public @Nullable Field child(String name) {
    return children.stream().filter(child -> child.name().equals(name)).findFirst().orElse(null);
  }

  public boolean isLeaf() {
    return children.isEmpty() && !leaves.isEmpty();
  }

  public boolean isRepeated() {
    return element.repetition_type == FieldRepetitionType.REPEATED;
  }

  public boolean isList() {
    return wrapsRepeatedField()
        && (logicalType().isSetLIST() || element.converted_type == ConvertedType.LIST);
  }

  public boolean isMap() {
    return wrapsRepeatedField()
        && !children.get(0).children.isEmpty()
        && (logicalType().isSetMAP()
            || element.converted_type == ConvertedType.MAP
            || element.converted_type == ConvertedType.MAP_KEY_VALUE);
  }

  public boolean isVariant() {
    return logicalType().isSetVARIANT() && child("metadata") != null;
  }

  /** A list's element, by the specification's rules for the older two-level lists too. */
  public Field listElement() {
    Field repeated = children.get(0);
    boolean isElementItself =
        repeated.children.size() != 1
            || repeated.children.get(0).isRepeated()
            || repeated.name().equals("array")
            || repeated.name().equals(name() + "_tuple");
    return isElementItself ? repeated : repeated.children.get(0);
  }

  private boolean wrapsRepeatedField() {
    return children.size() == 1 && children.get(0).isRepeated();
  }
}
