package dev.shareledger.manifests;

/** Kubernetes' two forms of object name, after RFC 1123. */
public final class Names {
  private static final int MAX_LABEL_LENGTH = 63;
  private static final int MAX_SUBDOMAIN_LENGTH = 253;

  private Names() {}

  /** Up to 63 lower-case letters, digits and inner hyphens. */
  public static boolean isDnsLabel(String text) {
    return text.length() <= MAX_LABEL_LENGTH && isPart(text, 0, text.length());
  }

  /** Labels joined by dots, up to 253 characters. As in Kubernetes, only the total is limited. */
  public static boolean isDnsSubdomain(String text) {
    if (text.length() > MAX_SUBDOMAIN_LENGTH) {
      return false;
    }
    int start = 0;
    for (int dot = text.indexOf('.'); dot >= 0; dot = text.indexOf('.', start)) {
      if (!isPart(text, start, dot)) {
        return false;
      }
      start = dot + 1;
    }
    return isPart(text, start, text.length());
  }

  private static boolean isPart(String text, int start, int end) {
    for (int i = start; i < end; i++) {
      char c = text.charAt(i);
      boolean innerHyphen = c == '-' && i > start && i < end - 1;
      if (!innerHyphen && (c < 'a' || c > 'z') && (c < '0' || c > '9')) {
        return false;
      }
    }
    return start < end;
  }
}
