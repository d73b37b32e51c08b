package dev.shareledger.manifests.schema;

import dev.shareledger.manifests.document.Field;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads the short texts of the ledger's own bodies. */
public final class Words {
  private static final Pattern VERSION = Pattern.compile("[A-Za-z0-9][A-Za-z0-9._:/+@-]{0,62}");

  private Words() {}

  /** Null if it is absent or empty. A bare number counts as its text. */
  public static @Nullable String upTo(Field field, int length) {
    String text = field.isGiven() ? field.textOrNumber() : null;
    if (text != null && text.length() > length) {
      field.rejectValue("is longer than " + length + " characters");
    }
    return text;
  }

  public static @Nullable String version(Field field) {
    String text = field.isGiven() ? field.textOrNumber() : null;
    if (text != null && !VERSION.matcher(text).matches()) {
      field.rejectValue("must be at most 63 letters, digits and . _ : / + @ -, such as v1.4.0");
    }
    return text;
  }
}
