package dev.shareledger.domain.event;

import java.util.List;
import java.util.Locale;

/** An event that changes who holds what. Holdings are a fold of these alone. */
public interface Charging {
  List<Charge> charges();

  Basis basis();

  /** On whose authority the charges stand. */
  enum Basis {
    DECIDED,
    ADOPTED,
    OBSERVED;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }
}
