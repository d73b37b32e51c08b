package dev.shareledger.cli.audit;

import dev.shareledger.cli.shell.Failure;
import org.jspecify.annotations.Nullable;

/** What {@code -n} and {@code --claim} select together. */
public record ClaimFilter(@Nullable String tenant, @Nullable String claim) {
  /** Takes a claim as the verbs print it: bare, {@code NS/NAME} or {@code resourceclaim/NAME}. */
  public static ClaimFilter of(@Nullable String tenant, @Nullable String claim) {
    if (claim == null) {
      return new ClaimFilter(tenant, null);
    }
    String name = claim.replaceFirst("^resourceclaim/", "");
    int slash = name.indexOf('/');
    if (slash < 0) {
      return new ClaimFilter(tenant, name);
    }
    String namespace = name.substring(0, slash);
    if (tenant != null && !tenant.equals(namespace)) {
      throw Failure.usage("--claim " + claim + " is not in namespace " + tenant);
    }
    return new ClaimFilter(namespace, name.substring(slash + 1));
  }
}
