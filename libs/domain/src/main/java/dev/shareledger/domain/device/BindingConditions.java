package dev.shareledger.domain.device;

import java.util.List;

/**
 * The conditions that a driver reports once a device is ready to be bound, and those that say it
 * never will be.
 */
public record BindingConditions(List<String> ready, List<String> failed) {
  public BindingConditions {
    ready = List.copyOf(ready);
    failed = List.copyOf(failed);
  }
}
