package dev.shareledger.manifests.document;

import java.util.Locale;

/**
 * A leaf of a tree that is not simply a string. Numbers stay text, so none passes through a double.
 */
record Scalar(Type type, String text) {
  static final Scalar NULL = new Scalar(Type.NULL, "null");
  static final Scalar TRUE = new Scalar(Type.BOOLEAN, "true");
  static final Scalar FALSE = new Scalar(Type.BOOLEAN, "false");

  enum Type {
    NULL,
    BOOLEAN,
    NUMBER,
    /** YAML 1.1's {@code yes}, {@code off} and so on: a boolean or text, as the field needs. */
    SWITCH
  }

  boolean isBoolean() {
    return type == Type.BOOLEAN || type == Type.SWITCH;
  }

  boolean isTrue() {
    return switch (text.toLowerCase(Locale.ROOT)) {
      case "true", "yes", "y", "on" -> true;
      default -> false;
    };
  }
}
