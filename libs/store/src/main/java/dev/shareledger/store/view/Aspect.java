package dev.shareledger.store.view;

import java.util.Locale;

/** What a row of {@code views.steps} says of a share. Each names the record in its facts. */
public enum Aspect {
  /** A {@link Life}. */
  LIFE,
  /** A {@link Size}, after a resize. */
  SIZE,
  /** A {@link DeviceStatus}, with only the health. */
  HEALTH,
  /** An {@link Ending}. Only a share's first counts. */
  ENDING;

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
