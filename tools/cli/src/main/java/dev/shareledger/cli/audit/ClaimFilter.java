package dev.shareledger.cli.audit;

import dev.shareledger.cli.http.Route;
import dev.shareledger.cli.shell.Failure;
import org.jspecify.annotations.Nullable;

/** What {@code -n}, {@code --claim} and {@code --pod} select together. */
public record ClaimFilter(@Nullable String tenant, @Nullable String claim, @Nullable String pod) {
  /** Takes a claim as the verbs print it: bare, {@code NS/NAME} or {@code resourceclaim/NAME}. */
  public static ClaimFilter of(@Nullable String tenant, @Nullable String claim) {
    return read(tenant, claim, "--claim", "resourceclaim/");
  }

  /** Adds {@code --pod}, which takes a pod in the same forms. */
  public ClaimFilter withPod(@Nullable String given) {
    ClaimFilter named = read(tenant, given, "--pod", "pod/");
    return new ClaimFilter(named.tenant, claim, named.claim);
  }

  public Route narrow(Route route) {
    return route.with("tenant", tenant).with("claim", claim).with("pod", pod);
  }

  /** Takes {@code --share} as the verbs print it: bare or {@code share/ID}. */
  public static @Nullable String shareId(@Nullable String given) {
    return given == null ? null : given.replaceFirst("^share/", "");
  }

  private static ClaimFilter read(
      @Nullable String tenant, @Nullable String given, String flag, String kind) {
    if (given == null) {
      return new ClaimFilter(tenant, null, null);
    }
    String name = given.startsWith(kind) ? given.substring(kind.length()) : given;
    int slash = name.indexOf('/');
    if (slash < 0) {
      return new ClaimFilter(tenant, name, null);
    }
    String namespace = name.substring(0, slash);
    if (tenant != null && !tenant.equals(namespace)) {
      throw Failure.usage(flag + " " + given + " is not in namespace " + tenant);
    }
    return new ClaimFilter(namespace, name.substring(slash + 1), null);
  }
}
