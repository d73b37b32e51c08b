package dev.shareledger.manifests;

import dev.shareledger.domain.claim.Claim;
import dev.shareledger.domain.claim.PendingClaim;
import dev.shareledger.domain.command.Reservation;
import dev.shareledger.domain.inventory.Stored;
import dev.shareledger.manifests.claim.ClaimWriter;
import dev.shareledger.manifests.inventory.InventoryWriter;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;

/** Writes objects in their Kubernetes v1 shape, with what only the ledger knows under status. */
public final class ManifestWriter {
  private ManifestWriter() {}

  /** Writes one object, which {@link ManifestReader} reads back as an equal one. */
  public static void write(JsonGenerator out, Stored<?> stored) {
    InventoryWriter.write(out, stored, null);
  }

  /** The same, with a writer of further properties for its status. */
  public static void write(
      JsonGenerator out, Stored<?> stored, @Nullable Consumer<JsonGenerator> status) {
    InventoryWriter.write(out, stored, status);
  }

  /** Writes an allocated claim. A dry run was never recorded, so it has no resourceVersion. */
  public static void write(JsonGenerator out, Claim claim, boolean dryRun) {
    ClaimWriter.write(out, claim, null, List.of(), dryRun);
  }

  /** The same, with the allocation that it is migrating to, if any. */
  public static void write(JsonGenerator out, Claim claim, @Nullable Claim target, boolean dryRun) {
    ClaimWriter.write(out, claim, target, List.of(), dryRun);
  }

  /** The same, with the pods and groups that use it. */
  public static void write(
      JsonGenerator out,
      Claim claim,
      @Nullable Claim target,
      List<Reservation> reservedFor,
      boolean dryRun) {
    ClaimWriter.write(out, claim, target, reservedFor, dryRun);
  }

  /**
   * Writes a claim that holds nothing yet.
   *
   * @param imagined whether it was never recorded, as in a dry run
   * @param more writes further properties into {@code status.ledger}
   */
  public static void write(
      JsonGenerator out, PendingClaim claim, boolean imagined, Consumer<JsonGenerator> more) {
    ClaimWriter.write(out, claim, imagined, more);
  }
}
