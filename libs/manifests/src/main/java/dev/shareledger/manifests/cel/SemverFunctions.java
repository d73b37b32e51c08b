package dev.shareledger.manifests.cel;

import dev.shareledger.manifests.document.Excerpt;
import java.util.ArrayList;
import java.util.List;

/** Kubernetes' library for semantic versions. */
final class SemverFunctions {
  private SemverFunctions() {}

  static void addTo(Functions functions) {
    functions.parser("semver", "isSemver", Type.SEMVER, text -> read(text, false));
    functions.global("semver", Type.SEMVER, Type.STRING, Type.BOOL, SemverFunctions::read);
    functions.global(
        "isSemver",
        Type.BOOL,
        Type.STRING,
        Type.BOOL,
        (text, normalize) -> Functions.parses(text, each -> read(each, normalize)));
    functions.ordering(Type.SEMVER);
    functions.method("major", Type.INT, Type.SEMVER, Semver::major);
    functions.method("minor", Type.INT, Type.SEMVER, Semver::minor);
    functions.method("patch", Type.INT, Type.SEMVER, Semver::patch);
  }

  private static Semver read(String text, boolean normalize) {
    Semver version = Semver.parse(normalize ? normalized(text) : text);
    if (version == null) {
      throw new IllegalArgumentException(
          Excerpt.quoted(text) + " is not a semantic version such as 1.2.3");
    }
    return version;
  }

  /** Drops a leading "v" and leading zeros, and fills in a missing minor or patch number. */
  private static String normalized(String text) {
    List<String> parts = new ArrayList<>();
    for (String part : text.substring(text.startsWith("v") ? 1 : 0).split("\\.", 3)) {
      parts.add(part.replaceFirst("^0+(?=\\d)", ""));
    }
    while (parts.size() < 3) {
      parts.add("0");
    }
    return String.join(".", parts);
  }
}
