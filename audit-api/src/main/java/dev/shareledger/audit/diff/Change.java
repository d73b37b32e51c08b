package dev.shareledger.audit.diff;

import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;

/** One difference between two moments. */
interface Change {
  /** Where it stands in the list. */
  String key();

  void writeMembers(JsonGenerator out);

  /** For something that is compared with itself. A side is null where it did not exist. */
  static void writeHead(
      JsonGenerator out, String kind, @Nullable Object before, @Nullable Object after) {
    out.writeStringProperty("kind", kind);
    out.writeStringProperty(
        "change", before == null ? "Added" : after == null ? "Removed" : "Changed");
  }
}
