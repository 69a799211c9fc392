package org.inlay.commands;

import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** Parses an option's amount of memory, such as 512m or 2g. */
final class ByteSize implements ITypeConverter<Long> {
  private static final Pattern SIZE = Pattern.compile("(\\d+(?:\\.\\d+)?) ?([mgt])(?:i?b)?");

  /** Reads an amount of memory, in powers of 1024 as the JVM does. */
  @Override
  public Long convert(String text) {
    Matcher size = SIZE.matcher(text.strip().toLowerCase(Locale.ROOT));
    if (!size.matches()) {
      throw new TypeConversionException("'" + text + "' is not a size such as 512m or 2g");
    }
    int power = 2 + "mgt".indexOf(size.group(2));
    return (long) (Double.parseDouble(size.group(1)) * Math.pow(1024, power));
  }
}
