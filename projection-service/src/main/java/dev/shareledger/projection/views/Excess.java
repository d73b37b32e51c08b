package dev.shareledger.projection.views;

import dev.shareledger.domain.quantity.Quantity;
import dev.shareledger.store.view.Finding;
import java.util.HashMap;
import java.util.Map;

/** More of something is granted than its device, pool or node has. */
record Excess(Quantity total, Quantity allocated) {
  String describe(String owner, String what) {
    return "%s has %s of %s, but %s is granted: %s too much."
        .formatted(owner, total, what, allocated, allocated.minus(total));
  }

  /** Its facts are these names, and the figures. */
  Finding finding(Finding.Kind kind, String subject, String detail, Map<String, String> names) {
    Map<String, String> facts = new HashMap<>(names);
    facts.put("total", total.toString());
    facts.put("allocated", allocated.toString());
    facts.put("excess", allocated.minus(total).toString());
    return new Finding(kind, subject, null, detail, facts);
  }
}
