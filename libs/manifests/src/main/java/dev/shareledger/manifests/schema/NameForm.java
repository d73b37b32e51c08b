package dev.shareledger.manifests.schema;

import dev.shareledger.manifests.Names;
import dev.shareledger.manifests.document.Excerpt;
import dev.shareledger.manifests.document.Field;
import java.util.Arrays;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The forms that names take in Kubernetes objects, each with the words that explain it. */
public enum NameForm {
  DNS_LABEL("a DNS label: at most 63 lower-case letters, digits and inner hyphens"),
  DNS_SUBDOMAIN("a DNS subdomain: at most 253 lower-case letters, digits, inner hyphens and dots"),
  NAME_PREFIX(
      "the start of a DNS subdomain: at most 253 lower-case letters, digits, hyphens and dots"),
  DRIVER("a driver name: a DNS subdomain of at most 63 characters"),
  POOL("a pool name: DNS subdomains joined by slashes, at most 253 characters"),
  DEVICE_KEY("a C identifier of at most 32 characters, with an optional domain/ of at most 63"),
  FULL_DEVICE_KEY("a name with its domain, such as gpu.example.com/numa"),
  LABEL_KEY("at most 63 letters, digits and inner '-', '_' or '.', with an optional domain/"),
  LABEL_VALUE("at most 63 letters, digits and inner '-', '_' or '.'"),
  EXTENDED_RESOURCE("a name with a domain outside kubernetes.io, such as example.com/gpu");

  private static final int MAX_SHORT_LENGTH = 63;
  private static final int MAX_LONG_LENGTH = 253;
  private static final int MAX_IDENTIFIER_LENGTH = 32;

  private final String description;

  NameForm(String description) {
    this.description = description;
  }

  /** The name in a field. If it is missing or malformed, a fault is recorded. */
  public String required(Field field) {
    String text = field.requiredText();
    if (text == null) {
      return "";
    }
    check(field, text);
    return text;
  }

  public @Nullable String optional(Field field) {
    String text = field.nonEmptyText();
    if (text != null) {
      check(field, text);
    }
    return text;
  }

  /** For a field that may be left out, but where empty text must not pass for absent. */
  public @Nullable String ifPresent(Field field) {
    String text = field.text();
    if (text != null) {
      check(field, text);
    }
    return text;
  }

  /** As {@link #required}, and it joins the names of the earlier things of its list. */
  public String unique(Field field, Set<String> earlier, String thing) {
    String name = required(field);
    if (!name.isEmpty() && !earlier.add(name)) {
      field.rejectValue("is the name of an earlier " + thing);
    }
    return name;
  }

  /** The key of a map's entry. If it is malformed, a fault is recorded. */
  public String key(Field entry) {
    check(entry, entry.key());
    return entry.key();
  }

  public void check(Field field, String text) {
    if (!accepts(text)) {
      field.reject(Excerpt.quoted(text) + " must be " + description);
    }
  }

  public boolean accepts(String text) {
    int slash = text.indexOf('/');
    return switch (this) {
      case DNS_LABEL -> Names.isDnsLabel(text);
      case DNS_SUBDOMAIN -> Names.isDnsSubdomain(text);
      case NAME_PREFIX -> isPrefix(text);
      case DRIVER -> isDriver(text);
      case POOL ->
          text.length() <= MAX_LONG_LENGTH
              && Arrays.stream(text.split("/", -1)).allMatch(Names::isDnsSubdomain);
      case DEVICE_KEY ->
          (slash < 0 || isDriver(text.substring(0, slash)))
              && isIdentifier(text.substring(slash + 1));
      case FULL_DEVICE_KEY -> slash >= 0 && DEVICE_KEY.accepts(text);
      case LABEL_KEY ->
          (slash < 0 || Names.isDnsSubdomain(text.substring(0, slash)))
              && isLabelText(text.substring(slash + 1));
      case LABEL_VALUE -> text.isEmpty() || isLabelText(text);
      case EXTENDED_RESOURCE ->
          slash >= 0
              && !text.contains("kubernetes.io/")
              && !text.startsWith("requests.")
              && LABEL_KEY.accepts("requests." + text);
    };
  }

  // A suffix follows, so it may end in a hyphen or a dot. One of full length is cut short first.
  private static boolean isPrefix(String text) {
    return text.length() <= MAX_LONG_LENGTH
        && Names.isDnsSubdomain(
            text.substring(0, Math.min(text.length(), MAX_LONG_LENGTH - 1)) + "0");
  }

  // Kubernetes lets a driver's name have capitals, unlike other DNS names.
  private static boolean isDriver(String text) {
    return text.length() <= MAX_SHORT_LENGTH
        && consistsOf(text, "-.")
        && Names.isDnsSubdomain(text.toLowerCase(Locale.ROOT));
  }

  private static boolean isIdentifier(String text) {
    return text.length() <= MAX_IDENTIFIER_LENGTH
        && consistsOf(text, "_")
        && !Character.isDigit(text.charAt(0));
  }

  private static boolean isLabelText(String text) {
    return text.length() <= MAX_SHORT_LENGTH
        && consistsOf(text, "-_.")
        && isAlphanumeric(text.charAt(0))
        && isAlphanumeric(text.charAt(text.length() - 1));
  }

  private static boolean consistsOf(String text, String punctuation) {
    for (int i = 0; i < text.length(); i++) {
      if (!isAlphanumeric(text.charAt(i)) && punctuation.indexOf(text.charAt(i)) < 0) {
        return false;
      }
    }
    return !text.isEmpty();
  }

  private static boolean isAlphanumeric(char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9');
  }
}
