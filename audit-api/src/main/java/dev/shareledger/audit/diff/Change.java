package dev.shareledger.audit.diff;

import tools.jackson.core.JsonGenerator;

/** One difference between two moments. */
interface Change {
  /** Where it stands in the list. */
  String key();

  void writeMembers(JsonGenerator out);
}
