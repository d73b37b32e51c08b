package dev.shareledger.manifests;

import dev.shareledger.domain.claim.Claim;
import dev.shareledger.domain.inventory.Stored;
import dev.shareledger.manifests.claim.ClaimWriter;
import dev.shareledger.manifests.inventory.InventoryWriter;
import tools.jackson.core.JsonGenerator;

/** Writes objects in their Kubernetes v1 shape, with what only the ledger knows under status. */
public final class ManifestWriter {
  private ManifestWriter() {}

  /** Writes one object, which {@link ManifestReader} reads back as an equal one. */
  public static void write(JsonGenerator out, Stored<?> stored) {
    InventoryWriter.write(out, stored);
  }

  /** Writes an allocated claim. A dry run was never recorded, so it has no resourceVersion. */
  public static void write(JsonGenerator out, Claim claim, boolean dryRun) {
    ClaimWriter.write(out, claim, dryRun);
  }
}
