package dev.shareledger.manifests;

import dev.shareledger.domain.command.Manifest;
import org.jspecify.annotations.Nullable;

/**
 * One object of a body: either something to apply, or something passed over.
 *
 * @param skipped a sentence that says why it is not applied
 */
public record Entry(
    String kind,
    @Nullable String namespace,
    String name,
    @Nullable Manifest manifest,
    @Nullable String skipped) {
  public Entry {
    if ((manifest == null) == (skipped == null)) {
      throw new IllegalArgumentException("an entry is either applied or skipped: " + name);
    }
  }
}
