package dev.shareledger.command.writer;

import dev.shareledger.web.problem.Problem;
import java.util.HashMap;
import java.util.Map;

/** Counts the requests that wait on one cluster, and refuses those past its limits. */
final class Admission {
  static final int MAX_FOR_TENANT = 256;
  static final int MAX_FOR_CLUSTER = 512;

  private final Map<String, Integer> byTenant = new HashMap<>();
  private int total;

  synchronized void enter(String tenant) {
    if (byTenant.getOrDefault(tenant, 0) >= MAX_FOR_TENANT) {
      throw Problem.overloaded(
          MAX_FOR_TENANT
              + " requests of this tenant are waiting already. Try again with the same key.");
    }
    // Others' floods never shut a tenant out. The service's own limit bounds these first requests.
    if (total >= MAX_FOR_CLUSTER && byTenant.containsKey(tenant)) {
      throw Problem.overloaded(
          MAX_FOR_CLUSTER
              + " requests to this cluster are waiting already. Try again with the same key.");
    }
    byTenant.merge(tenant, 1, Integer::sum);
    total++;
  }

  synchronized void leave(String tenant) {
    byTenant.computeIfPresent(tenant, (name, count) -> count == 1 ? null : count - 1);
    total--;
  }

  synchronized int waiting() {
    return total;
  }
}
