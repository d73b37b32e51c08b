package dev.shareledger.domain.quota;

import java.util.HashMap;
import java.util.Map;

/** What each namespace uses, with or without a quota, so that a new one knows at once. */
public final class Accounts {
  private final Map<String, Bill> byNamespace = new HashMap<>();

  /** A copy. */
  public Bill of(String namespace) {
    Bill copy = new Bill();
    copy.add(byNamespace.getOrDefault(namespace, new Bill()));
    return copy;
  }

  public void charge(String namespace, Bill bill) {
    byNamespace.computeIfAbsent(namespace, unused -> new Bill()).add(bill);
  }

  public void refund(String namespace, Bill bill) {
    byNamespace.computeIfPresent(
        namespace,
        (unused, used) -> {
          used.subtract(bill);
          return used.isEmpty() ? null : used;
        });
  }
}
