package dev.shareledger.manifests;

import dev.shareledger.domain.command.ClaimManifest;
import dev.shareledger.domain.command.Manifest;
import dev.shareledger.domain.command.PodManifest;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One object of a body: an object, a claim or a pod to apply, or something passed over.
 *
 * @param skipped a sentence that says why it is not applied
 */
public record Entry(
    String kind,
    @Nullable String namespace,
    String name,
    @Nullable Manifest manifest,
    @Nullable ClaimManifest claim,
    @Nullable PodManifest pod,
    @Nullable String skipped) {
  public Entry {
    if (Stream.of(manifest, claim, pod, skipped).filter(Objects::nonNull).count() != 1) {
      throw new IllegalArgumentException(
          "an entry is an object, a claim, a pod or skipped: " + name);
    }
  }
}
