package dev.shareledger.domain.workload;

import dev.shareledger.domain.value.Sparse;
import dev.shareledger.domain.value.Titled;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One container, without its resources, which change. Its image, command and environment are not
 * kept.
 *
 * @param restartsFor the resources whose resize restarts it
 */
public record Container(
    String name, Role role, @Sparse List<String> restartsFor, @Sparse List<ClaimUse> claims) {
  /** When it runs. */
  public enum Role {
    INIT,
    SIDECAR,
    APP;

    @Override
    public String toString() {
      return Titled.of(this);
    }
  }

  /**
   * Names one of the pod's claims.
   *
   * @param request null for all of the claim
   */
  public record ClaimUse(String name, @Nullable String request) {}

  public Container {
    restartsFor = List.copyOf(restartsFor);
    claims = List.copyOf(claims);
  }
}
