package dev.shareledger.domain.workload;

import dev.shareledger.domain.quantity.Quantity;
import dev.shareledger.domain.value.Titled;
import java.util.Collection;
import java.util.List;

/** A pod's class of service, best first. No resize may change it. */
public enum Qos {
  GUARANTEED,
  BURSTABLE,
  BEST_EFFORT;

  public static Qos of(Sizes sizes) {
    Collection<Resources> all =
        sizes.pod() == null ? sizes.containers().values() : List.of(sizes.pod());
    boolean any = false;
    boolean guaranteed = true;
    for (Resources resources : all) {
      for (String name : Resources.COMPUTE) {
        Quantity request = Sums.of(resources.requests(), name);
        Quantity limit = Sums.of(resources.limits(), name);
        any |= !request.isZero() || !limit.isZero();
        guaranteed &= !limit.isZero() && limit.equals(request);
      }
    }
    return !any ? BEST_EFFORT : guaranteed ? GUARANTEED : BURSTABLE;
  }

  @Override
  public String toString() {
    return Titled.of(this);
  }
}
