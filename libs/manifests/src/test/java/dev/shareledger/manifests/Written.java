package dev.shareledger.manifests;

import dev.shareledger.domain.claim.Claim;
import dev.shareledger.domain.claim.ClaimDraft;
import dev.shareledger.domain.claim.Share;
import dev.shareledger.domain.inventory.InventoryObject;
import dev.shareledger.domain.inventory.Stored;
import java.io.StringWriter;
import java.time.Instant;
import java.util.List;
import java.util.function.Consumer;
import tools.jackson.core.JsonGenerator;
import tools.jackson.databind.json.JsonMapper;

/** What the writer makes of an object. */
final class Written {
  static final JsonMapper JSON = new JsonMapper();
  static final Instant NOON = Instant.parse("2026-03-01T12:00:00.750Z");

  private Written() {}

  static String of(InventoryObject object) {
    return by(out -> ManifestWriter.write(out, new Stored<>(object, "u-1", NOON, 7)));
  }

  static String of(ClaimDraft draft, String node, List<Share> shares, boolean dryRun) {
    Claim allocated =
        new Claim(
            draft.namespace(),
            draft.name(),
            "u-1",
            draft.labels(),
            draft.spec(),
            node,
            shares,
            NOON,
            7);
    return by(out -> ManifestWriter.write(out, allocated, dryRun));
  }

  /** A claim as it could be sent again. */
  static String withoutStatus(ClaimDraft draft) {
    return JSON.readTree(of(draft, null, List.of(), false)).asObject().without("status").toString();
  }

  private static String by(Consumer<JsonGenerator> writer) {
    StringWriter text = new StringWriter();
    try (JsonGenerator out = JSON.createGenerator(text)) {
      writer.accept(out);
    }
    return text.toString();
  }
}
