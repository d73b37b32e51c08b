package dev.shareledger.domain.allocation;

import static java.util.Objects.requireNonNullElse;

import dev.shareledger.domain.device.Toleration;
import dev.shareledger.domain.inventory.ClassPolicy;
import dev.shareledger.domain.inventory.Sharing;
import dev.shareledger.domain.request.ClaimSpec;
import org.jspecify.annotations.Nullable;

/**
 * On whose behalf a search is made.
 *
 * @param usual the cluster's setting, for classes that have none
 * @param own what the namespace's label says, if it has one
 */
public record Tenant(String namespace, Sharing usual, @Nullable Sharing own) {
  static final Tenant NOBODY = new Tenant("", Sharing.ON, null);

  /**
   * For a device that several tenants hold from before it was isolated. No namespace has the name.
   */
  static final String SEVERAL = "~";

  public boolean mayShare(ClassPolicy policy) {
    return requireNonNullElse(policy.sharing(), usual).allows(own);
  }

  /**
   * What a request must carry to have a device that is kept to a namespace. It travels with the
   * tolerations, under a key that no user can write.
   */
  static Toleration passOf(String namespace) {
    return new Toleration("~tenant", false, namespace, null, null);
  }

  ClaimSpec withPass(ClaimSpec spec) {
    return new ClaimSpec(
        spec.requests().stream().map(request -> request.alsoTolerating(passOf(namespace))).toList(),
        spec.constraints(),
        spec.config());
  }
}
