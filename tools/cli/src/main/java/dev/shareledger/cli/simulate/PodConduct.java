package dev.shareledger.cli.simulate;

import org.jspecify.annotations.Nullable;

/**
 * How a simulated kubelet's pods behave.
 *
 * @param workingSet of each container; null if none is reported
 * @param wrongValues whether a resize sets twice what was given
 * @param oomAfterResize whether each pod is OOM-killed once, after its first resize
 */
public record PodConduct(
    @Nullable String workingSet, boolean wrongValues, boolean oomAfterResize, boolean neverReady) {
  public static final PodConduct HEALTHY = new PodConduct(null, false, false, false);
}
