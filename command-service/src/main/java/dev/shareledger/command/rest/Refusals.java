package dev.shareledger.command.rest;

import static java.util.Objects.requireNonNull;

import dev.shareledger.domain.claim.Claim;
import dev.shareledger.domain.claim.Claims;
import dev.shareledger.domain.claim.Share;
import dev.shareledger.domain.command.Outcome;
import dev.shareledger.domain.pod.Pod;
import dev.shareledger.domain.quantity.Quantity;
import dev.shareledger.domain.refusal.NearMiss;
import dev.shareledger.domain.refusal.Refusal;
import dev.shareledger.domain.refusal.Rule;
import dev.shareledger.domain.share.ShareState;
import dev.shareledger.ledger.format.LedgerJson;
import dev.shareledger.manifests.claim.LifeWriter;
import dev.shareledger.web.auth.Scope;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import tools.jackson.core.JsonGenerator;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Writes a refusal for one caller, naming the holders that it may know of. The log names none. */
final class Refusals {
  private record Holder(long position, String namespace, String claim, List<Held> shares) {}

  private record Held(
      String id, ShareState state, String device, boolean shared, Map<String, Quantity> granted) {}

  private record Awaiting(
      long position, String namespace, String pod, Map<String, Quantity> awaited) {}

  private Refusals() {}

  /** Writes the property {@code refusal}. */
  static void write(JsonGenerator out, Outcome.Refused refused, Scope readable) {
    Refusal refusal = refused.refusal();
    List<Awaiting> awaiting = awaiting(refused, readable);
    if (awaiting.isEmpty()
        && refused.holders().values().stream()
            .noneMatch(claim -> readable.covers(claim.namespace()))) {
      out.writePOJOProperty("refusal", refusal);
      return;
    }
    JsonNode tree = LedgerJson.MAPPER.valueToTree(refusal);
    for (int request = 0; request < refusal.requests().size(); request++) {
      List<NearMiss> nearest = refusal.requests().get(request).nearest();
      for (int miss = 0; miss < nearest.size(); miss++) {
        List<Holder> holders = holders(nearest.get(miss), refused.holders(), readable);
        if (!holders.isEmpty()) {
          ((ObjectNode) tree.get("requests").get(request).get("nearest").get(miss))
              .putPOJO("heldByClaims", holders);
        }
      }
    }
    if (!awaiting.isEmpty() && tree.get("nearestNode") instanceof ObjectNode nearest) {
      nearest.putPOJO("awaitedByPods", awaiting);
    }
    out.writePOJOProperty("refusal", tree);
  }

  private static List<Awaiting> awaiting(Outcome.Refused refused, Scope readable) {
    return refused.awaiting().stream()
        .filter(pod -> readable.covers(pod.namespace()))
        .map(
            pod ->
                new Awaiting(
                    requireNonNull(pod.berth()).position(),
                    pod.namespace(),
                    pod.name(),
                    pod.use().awaited()))
        .toList();
  }

  /** A sentence that names the pods whose resizes are in the way, if the caller may know them. */
  static String awaited(Outcome.Refused refused, Scope readable) {
    String names =
        awaiting(refused, readable).stream()
            .map(each -> Pod.key(each.namespace(), each.pod()))
            .collect(Collectors.joining(", "));
    return names.isEmpty() ? "" : " Waiting to grow: " + names + ".";
  }

  /**
   * A sentence that names the first share in the way that only lingers, if the caller may know it.
   */
  static String lingering(Outcome.Refused refused, Scope readable) {
    return refused.refusal().requests().stream()
        .flatMap(request -> request.nearest().stream())
        .filter(miss -> miss.lingering() > 0)
        .flatMap(
            miss ->
                holders(miss, refused.holders(), readable).stream()
                    .filter(holder -> holder.position() == miss.heldBy().get(0)))
        .flatMap(
            holder ->
                holder.shares().stream()
                    .map(
                        share ->
                            " Share "
                                + share.id()
                                + " of claim "
                                + Claims.key(holder.namespace(), holder.claim())
                                + " is "
                                + share.state()
                                + "."))
        .findFirst()
        .orElse("");
  }

  private static List<Holder> holders(NearMiss miss, Map<Long, Claim> claims, Scope readable) {
    List<Holder> holders = new ArrayList<>();
    for (long position : miss.heldBy()) {
      Claim claim = claims.get(position);
      if (claim != null && readable.covers(claim.namespace())) {
        List<Held> shares =
            claim.charged().stream()
                .filter(share -> isInTheWay(share, miss))
                .map(
                    share ->
                        new Held(
                            share.id(),
                            claim.lifeOf(share).state(),
                            share.device(),
                            share.shared(),
                            LifeWriter.shown(share, share.granted())))
                .toList();
        holders.add(new Holder(position, claim.namespace(), claim.name(), shares));
      }
    }
    return holders;
  }

  /** A counter is drawn on by other devices of the pool than the one that is short of it. */
  private static boolean isInTheWay(Share share, NearMiss miss) {
    if (share.adminAccess()
        || !share.driver().equals(miss.driver())
        || !share.pool().equals(miss.pool())) {
      return false;
    }
    String counter = miss.capacity();
    return share.device().equals(miss.device())
        || (miss.rule() == Rule.COUNTER
            && counter != null
            && share.counters().stream().anyMatch(set -> counter.startsWith(set.name() + "/")));
  }
}
