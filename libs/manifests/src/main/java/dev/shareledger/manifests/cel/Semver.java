package dev.shareledger.manifests.cel;

import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A version by SemVer 2.0.0. Build metadata counts neither for order nor for equality. */
public final class Semver implements Comparable<Semver> {
  private static final Pattern NUMBER = Pattern.compile("0|[1-9][0-9]*");
  private static final Pattern SYNTAX =
      Pattern.compile(
          "([0-9]+)\\.([0-9]+)\\.([0-9]+)(?:-([0-9A-Za-z.-]+))?(?:\\+([0-9A-Za-z.-]+))?");
  private static final Comparator<Semver> BY_NUMBERS =
      Comparator.comparing(Semver::major, Long::compareUnsigned)
          .thenComparing(Semver::minor, Long::compareUnsigned)
          .thenComparing(Semver::patch, Long::compareUnsigned);

  private final String text;
  private final long major;
  private final long minor;
  private final long patch;
  private final List<String> preRelease;

  private Semver(Matcher parts) {
    text = parts.group();
    major = number(parts.group(1));
    minor = number(parts.group(2));
    patch = number(parts.group(3));
    preRelease = identifiers(parts.group(4));
    preRelease.stream().filter(Semver::isNumeric).forEach(Semver::number);
    identifiers(parts.group(5));
  }

  /** Null unless the text is a version in the strict form, with numbers that fit in 64 bits. */
  public static @Nullable Semver parse(String text) {
    Matcher parts = SYNTAX.matcher(text);
    try {
      return parts.matches() ? new Semver(parts) : null;
    } catch (IllegalArgumentException e) {
      return null;
    }
  }

  private static long number(String digits) {
    if (!NUMBER.matcher(digits).matches()) {
      throw new IllegalArgumentException("leading zero");
    }
    return Long.parseUnsignedLong(digits);
  }

  private static List<String> identifiers(@Nullable String dotted) {
    List<String> identifiers = dotted == null ? List.of() : List.of(dotted.split("\\.", -1));
    if (identifiers.contains("")) {
      throw new IllegalArgumentException("empty identifier");
    }
    return identifiers;
  }

  private static boolean isNumeric(String identifier) {
    return identifier.chars().allMatch(Character::isDigit);
  }

  long major() {
    return major;
  }

  long minor() {
    return minor;
  }

  long patch() {
    return patch;
  }

  @Override
  public int compareTo(Semver other) {
    int order = BY_NUMBERS.compare(this, other);
    if (order == 0) {
      // A release comes after its pre-releases.
      order = Boolean.compare(preRelease.isEmpty(), other.preRelease.isEmpty());
    }
    for (int i = 0; order == 0 && i < Math.min(preRelease.size(), other.preRelease.size()); i++) {
      order = compare(preRelease.get(i), other.preRelease.get(i));
    }
    return order != 0 ? order : Integer.compare(preRelease.size(), other.preRelease.size());
  }

  private static int compare(String left, String right) {
    if (isNumeric(left) != isNumeric(right)) {
      return isNumeric(left) ? -1 : 1;
    }
    return isNumeric(left)
        ? Long.compareUnsigned(number(left), number(right))
        : left.compareTo(right);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Semver that && compareTo(that) == 0;
  }

  @Override
  public int hashCode() {
    return Objects.hash(major, minor, patch, preRelease);
  }

  @Override
  public String toString() {
    return text;
  }
}
