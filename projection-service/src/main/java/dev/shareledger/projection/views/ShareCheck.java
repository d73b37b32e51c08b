package dev.shareledger.projection.views;

import static java.util.Objects.requireNonNullElse;

import dev.shareledger.domain.device.DeviceId;
import dev.shareledger.domain.event.Charging;
import dev.shareledger.domain.event.ShareChanged;
import dev.shareledger.domain.quantity.Quantity;
import dev.shareledger.domain.share.Flag;
import dev.shareledger.domain.share.Life;
import dev.shareledger.domain.share.Resize;
import dev.shareledger.store.view.Finding;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The findings that follow from one share's life, as an event has it. */
record ShareCheck(ShareChanged event, ShareChanged.Change share) {
  static final Set<Finding.Kind> KINDS =
      Set.of(
          Finding.Kind.DRIFT,
          Finding.Kind.LEAK,
          Finding.Kind.NEVER_ENFORCED,
          Finding.Kind.NEVER_USED,
          Finding.Kind.RESIZE_UNCONFIRMED,
          Finding.Kind.STRANDED);

  static String subjectOf(String shareId) {
    return "share:" + shareId;
  }

  /** Such as {@code compute=10, memory=4Gi}. */
  static String amounts(Map<String, Quantity> amounts) {
    return new TreeMap<>(amounts)
        .entrySet().stream().map(Object::toString).collect(Collectors.joining(", "));
  }

  List<Finding> findings() {
    List<Finding> found = new ArrayList<>();
    share.life().flags().forEach(flag -> found.add(of(flag)));
    Life life = share.life();
    if (life.lostAt() != null) {
      found.add(
          finding(
              Finding.Kind.STRANDED,
              "stays charged, since the node is lost.",
              lostNode(),
              life.lostAt(),
              Map.of()));
    }
    return found;
  }

  private Finding of(Flag flag) {
    Life life = share.life();
    return switch (flag) {
      case DRIFT -> drift();
      case LEAK ->
          finding(
              Finding.Kind.LEAK,
              "was to be removed, and is still charged.",
              driver("Removed"),
              life.releasingSince(),
              Map.of());
      case NEVER_ENFORCED ->
          finding(
              Finding.Kind.NEVER_ENFORCED,
              "was not enforced within its class's timeout.",
              driver(life.releasingSince() == null ? "Enforced" : "Removed"),
              null,
              Map.of());
      case NEVER_USED ->
          finding(
              Finding.Kind.NEVER_USED,
              "was not used within its class's timeout.",
              driver(life.releasingSince() == null ? "that a workload has used it" : "Removed"),
              null,
              Map.of());
      case RESIZE_UNCONFIRMED ->
          finding(
              Finding.Kind.RESIZE_UNCONFIRMED,
              "may have either size of a resize that did not succeed, so the larger is charged.",
              driver(
                  life.releasingSince() == null
                      ? "the limits " + amounts(share.size().granted())
                      : "Removed"),
              null,
              Map.of());
    };
  }

  private Finding drift() {
    String granted = amounts(share.size().granted());
    String limits = amounts(requireNonNullElse(share.life().limits(), Map.of()));
    Resize resize = share.life().resizing();
    String detail =
        "has the limits "
            + limits
            + ", but is granted "
            + granted
            + (resize == null ? "." : ", and is to have " + amounts(resize.size().granted()) + ".");
    return finding(
        Finding.Kind.DRIFT, detail, null, null, Map.of("granted", granted, "limits", limits));
  }

  /** No driver on a lost node will report, so there it is the node that is waited for. */
  private String driver(String report) {
    return share.life().lostAt() != null
        ? lostNode()
        : "Driver " + share.driver() + onNode() + " has not reported " + report + ".";
  }

  private String lostNode() {
    if (event.basis() == Charging.Basis.OBSERVED) {
      return "Node "
          + event.node()
          + " has not returned, and Kubernetes has not released the claim.";
    }
    Instant freeAt = share.life().freeAt();
    return "Node "
        + event.node()
        + " has neither returned nor been fenced."
        + (freeAt == null
            ? ""
            : " The share is freed at " + freeAt + ", unless reclaiming is halted.");
  }

  private String onNode() {
    return event.node() == null ? "" : " on " + event.node();
  }

  private Finding finding(
      Finding.Kind kind,
      String what,
      @Nullable String blocker,
      @Nullable Instant since,
      Map<String, String> figures) {
    Map<String, String> facts =
        DeviceCheck.facts(
            new DeviceId(share.driver(), share.pool(), share.device()),
            event.node(),
            share.deviceUuid());
    facts.putAll(figures);
    facts.put("shareId", share.id());
    facts.put("claim", event.claim());
    if (blocker != null) {
      facts.put("blocker", blocker);
    }
    String detail =
        "The share of "
            + event.namespace()
            + "/"
            + event.claim()
            + " in "
            + share.device()
            + onNode()
            + " "
            + what;
    return new Finding(kind, subjectOf(share.id()), event.namespace(), detail, facts, since);
  }
}
