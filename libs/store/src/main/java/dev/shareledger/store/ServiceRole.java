package dev.shareledger.store;

import java.util.Locale;

/** The database role of each service, with no more rights than it needs. */
public enum ServiceRole {
  COMMAND,
  PROJECTION,
  AUDIT;

  /** How settings name it. */
  public String key() {
    return name().toLowerCase(Locale.ROOT);
  }

  public String user() {
    return "shareledger_" + key();
  }
}
