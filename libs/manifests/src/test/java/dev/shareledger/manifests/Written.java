package dev.shareledger.manifests;

import static java.util.Objects.requireNonNullElse;

import dev.shareledger.domain.claim.Claim;
import dev.shareledger.domain.claim.ClaimDraft;
import dev.shareledger.domain.claim.Share;
import dev.shareledger.domain.command.ClaimManifest;
import dev.shareledger.domain.device.DeviceId;
import dev.shareledger.domain.inventory.InventoryObject;
import dev.shareledger.domain.inventory.Stored;
import java.io.StringWriter;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import tools.jackson.core.JsonGenerator;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** What the writer makes of an object. */
public final class Written {
  static final JsonMapper JSON = new JsonMapper();
  public static final Instant NOON = Instant.parse("2026-03-01T12:00:00.750Z");

  private Written() {}

  /** What a writer writes, or what a test expects of it. */
  public static JsonNode tree(String json) {
    return JSON.readTree(json);
  }

  public static String of(InventoryObject object) {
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

  /** The claim that adopting this one gives. */
  static String of(ClaimDraft draft, ClaimManifest.Allocation allocation) {
    List<Share> shares = allocation.results().stream().map(Written::share).toList();
    String node = allocation.reach().nodeName();
    Claim adopted =
        new Claim(
            draft.namespace(),
            draft.name(),
            "u-1",
            draft.labels(),
            draft.spec(),
            node,
            shares,
            NOON,
            7,
            node == null ? allocation.reach() : null,
            allocation.config(),
            true);
    return by(out -> ManifestWriter.write(out, adopted, false));
  }

  private static Share share(ClaimManifest.Result result) {
    DeviceId id = result.device();
    return new Share(
        requireNonNullElse(result.shareId(), "s-1"),
        result.request(),
        "gpus",
        id.driver(),
        id.pool(),
        id.device(),
        null,
        result.shareId() != null,
        Map.of(),
        result.consumedCapacity(),
        3,
        2,
        result.adminAccess(),
        List.of(),
        result.bindingConditions());
  }

  /** A claim as it could be sent again. */
  static String withoutStatus(ClaimDraft draft) {
    return JSON.readTree(of(draft, null, List.of(), false)).asObject().without("status").toString();
  }

  public static String by(Consumer<JsonGenerator> writer) {
    StringWriter text = new StringWriter();
    try (JsonGenerator out = JSON.createGenerator(text)) {
      writer.accept(out);
    }
    return text.toString();
  }
}
