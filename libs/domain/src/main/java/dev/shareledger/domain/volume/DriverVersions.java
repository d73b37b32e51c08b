package dev.shareledger.domain.volume;

import java.math.BigInteger;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Orders the versions of drivers: {@code v1.9} is before {@code 1.10.0-rc.1}, which is before
 * {@code 1.10}.
 */
public final class DriverVersions {
  // Between digits and letters too, so that rc9 is before rc10.
  private static final Pattern PARTS = Pattern.compile("[0-9]+|[A-Za-z]+");

  private DriverVersions() {}

  public static int compare(String one, String other) {
    String[] first = split(one);
    String[] second = split(other);
    int order = compareParts(first[0], second[0]);
    if (order != 0 || first.length != second.length) {
      return order != 0 ? order : second.length - first.length;
    }
    return first.length == 1 ? 0 : compareParts(first[1], second[1]);
  }

  /** The release, and what marks it as an early one, without the build. */
  private static String[] split(String version) {
    return version.replaceFirst("^[vV](?=[0-9])", "").replaceFirst("\\+.*", "").split("-", 2);
  }

  private static int compareParts(String one, String other) {
    Matcher first = PARTS.matcher(one);
    Matcher second = PARTS.matcher(other);
    while (true) {
      boolean hasFirst = first.find();
      boolean hasSecond = second.find();
      int order = comparePart(hasFirst ? first.group() : "0", hasSecond ? second.group() : "0");
      if (order != 0 || !(hasFirst || hasSecond)) {
        return order;
      }
    }
  }

  private static int comparePart(String one, String other) {
    return Character.isDigit(one.charAt(0)) && Character.isDigit(other.charAt(0))
        ? new BigInteger(one).compareTo(new BigInteger(other))
        : one.compareTo(other);
  }
}
