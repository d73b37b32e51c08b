package dev.shareledger.command.rest;

import dev.shareledger.domain.cluster.ClusterState;
import dev.shareledger.domain.cluster.Evictions;
import dev.shareledger.domain.cluster.QuotaCheck;
import dev.shareledger.domain.device.SelectorEngine;
import dev.shareledger.domain.device.Taint;
import dev.shareledger.domain.inventory.DeviceTaintRule;
import dev.shareledger.domain.inventory.Node;
import dev.shareledger.domain.inventory.ResourceQuota;
import dev.shareledger.domain.inventory.Stored;
import dev.shareledger.domain.node.Watch;
import dev.shareledger.domain.pod.NodeUse;
import dev.shareledger.domain.quantity.Quantity;
import dev.shareledger.domain.share.DeviceStatus;
import dev.shareledger.domain.value.Page;
import dev.shareledger.domain.value.Sorted;
import dev.shareledger.manifests.ManifestWriter;
import dev.shareledger.manifests.claim.LifeWriter;
import dev.shareledger.manifests.driver.AssignmentWriter;
import dev.shareledger.manifests.schema.Output;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;

/**
 * An applied object, with what the ledger knew of it at the same moment.
 *
 * @param status writes further properties of its status, from values that never change
 */
record Described(Stored<?> stored, @Nullable Consumer<JsonGenerator> status) {
  // Bounds the writer's time for one rule; the list of evictions pages through all.
  private static final int MAX_CLAIMS_SEEN = 20_000;

  static Described of(ClusterState state, Stored<?> stored) {
    if (stored.object() instanceof ResourceQuota quota) {
      Map<String, Quantity> used = QuotaCheck.used(state, quota);
      return new Described(
          stored,
          out -> {
            Output.map(out, "hard", quota.hard());
            Output.map(out, "used", used);
          });
    }
    if (stored.object() instanceof Node node) {
      Watch watch = state.watches().find(node.name());
      int shares = state.claims().sharesOn(node.name());
      NodeUse use = state.pods().useOf(node.name());
      return new Described(
          stored,
          out -> {
            out.writeObjectPropertyStart("ledger");
            AssignmentWriter.watch(out, watch);
            out.writeNumberProperty("shares", shares);
            if (!use.held().isEmpty()) {
              Output.map(out, "requested", Sorted.copyOf(use.held()));
            }
            if (!use.awaited().isEmpty()) {
              Output.map(out, "awaited", Sorted.copyOf(use.awaited()));
            }
            out.writeEndObject();
          });
    }
    return new Described(stored, null);
  }

  /** For one object alone, where a rule's claims can be counted too. */
  static Described inFull(
      ClusterState state, Stored<?> stored, SelectorEngine selectors, Instant now) {
    if (!(stored.object() instanceof DeviceTaintRule rule)
        || rule.taint().effect().equals(Taint.NO_SCHEDULE)) {
      return of(state, stored);
    }
    Page<Evictions.Entry> page =
        new Evictions(state, selectors, rule.name(), now).page("", MAX_CLAIMS_SEEN);
    int count = page.items().size();
    boolean real = rule.taint().evicts();
    String message =
        (page.last() == null ? "" : "At least ")
            + count
            + (count == 1 ? " claim " : " claims ")
            + (real ? "will be evicted." : "would be evicted if the effect were NoExecute.");
    DeviceStatus.Condition condition =
        new DeviceStatus.Condition(
            "EvictionInProgress",
            real && count > 0 ? "True" : "False",
            !real ? "NoEffect" : count > 0 ? "ClaimsPendingEviction" : "Completed",
            message,
            null);
    return new Described(
        stored,
        out ->
            Output.objects(
                out, "conditions", List.of(condition), each -> LifeWriter.condition(out, each)));
  }

  static Page<Described> of(ClusterState state, Page<Stored<?>> page) {
    return new Page<>(page.items().stream().map(stored -> of(state, stored)).toList(), page.last());
  }

  String key() {
    return stored.object().key();
  }

  static void write(JsonGenerator out, Described object) {
    ManifestWriter.write(out, object.stored, object.status);
  }
}
