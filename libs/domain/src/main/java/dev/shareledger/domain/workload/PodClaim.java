package dev.shareledger.domain.workload;

import org.jspecify.annotations.Nullable;

/** An entry of a pod's or a group's {@code resourceClaims}. It names a claim or a template. */
public record PodClaim(String name, @Nullable String claimName, @Nullable String templateName) {}
