package dev.shareledger.cli.audit;

import dev.shareledger.cli.json.Json;
import dev.shareledger.cli.json.JsonText;
import dev.shareledger.cli.output.Cells;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** One event as one line. Columns have fixed widths, so a long history prints as it arrives. */
public final class EventLine {
  private static final Pattern TYPE = Pattern.compile("dev\\.shareledger\\.(.+)\\.v\\d+");
  private static final int MAX_DATA_CHARS = 160;

  private EventLine() {}

  static String heading(boolean wide) {
    return columns(wide, "POS", "TIME", "EVENT", "ACTOR", "DETAIL");
  }

  public static String of(Json event, boolean wide) {
    Matcher versioned = TYPE.matcher(event.text("type"));
    String type = versioned.matches() ? versioned.group(1) : event.text("type");
    String detail =
        detail(type, event, wide)
            + (event.get("kubetime").isPresent()
                ? " kubernetes=" + Cells.time(event.get("kubetime"))
                : "")
            + remark("for", event.get("onbehalfof"))
            + remark("reason", event.get("reason"))
            + remark("reference", event.get("reference"))
            + (wide ? remark("command", event.get("commandid")) : "");
    String time = wide ? event.text("time") : Cells.time(event.get("time"));
    return columns(wide, position(event), time, type, event.text("actor"), detail.strip());
  }

  /** The sequence may be padded with zeros, to sort as text. */
  static String position(Json event) {
    return event.text("sequence").replaceFirst("^0+(?=\\d)", "");
  }

  private static String columns(
      boolean wide, String position, String time, String type, String actor, String detail) {
    return (wide ? "%-5s  %-27s  %-21s  %-10s  %s" : "%-5s  %-20s  %-21s  %-10s  %s")
        .formatted(position, time, type, actor, detail)
        .stripTrailing();
  }

  private static String detail(String type, Json event, boolean wide) {
    Json data = event.get("data");
    String known =
        Stream.of(LifeLine.of(type, data), HintLine.of(type, data), MirrorLine.of(type, data))
            .filter(Objects::nonNull)
            .findFirst()
            .orElseGet(() -> PodLine.of(type, data));
    return known != null ? known : other(type, event, wide);
  }

  private static String other(String type, Json event, boolean wide) {
    Json data = event.get("data");
    String claim = data.text("claim", "namespace") + "/" + data.text("claim", "name");
    String named = data.text("namespace") + "/" + data.text("claim");
    return switch (type) {
      case "share.allocated" -> claim + shares(data, true) + origin(data);
      case "share.released" ->
          named
              + shares(data, false)
              + (data.get("cause").isPresent() ? " (" + data.text("cause") + ")" : "");
      case "resize.refused" ->
          named + (data.get("migration").isTrue() ? " (migration): " : ": ") + refusal(data);
      case "resourcequota.applied", "resourcequota.deleted" ->
          data.text("object", "namespace")
              + "/"
              + data.text("object", "name")
              + ": "
              + Cells.pairs(data.get("object", "hard"));
      case "claim.applied" -> claim;
      case "claim.queued" -> claim + terms(data) + ": " + refusal(data);
      case "claim.earmarked" -> named + earmark(data.get("earmark"));
      case "claim.withdrawn" -> named + " (" + data.text("cause") + ")";
      case "cluster.configured" ->
          data.get("settings").fields().isEmpty()
              ? "the defaults"
              : Cells.pairs(data.get("settings"));
      case "devicetaintrule.applied", "devicetaintrule.deleted" ->
          data.text("object", "name") + ": " + Taints.rule(data.get("object"));
      case "resourceclaimtemplate.applied",
          "resourceclaimtemplate.deleted",
          "limitrange.applied",
          "limitrange.deleted",
          "poddisruptionbudget.applied",
          "poddisruptionbudget.deleted",
          "persistentvolumeclaim.applied",
          "persistentvolumeclaim.deleted",
          "podgroup.applied",
          "podgroup.deleted" ->
          data.text("object", "namespace") + "/" + data.text("object", "name");
      case "claim.refused" -> claim + ": " + refusal(data);
      case "deletion.refused" -> data.text("kind") + "/" + data.text("name") + ": " + refusal(data);
      case "grants.frozen", "grants.thawed" ->
          data.get("namespace").isPresent()
              ? "namespace " + data.text("namespace")
              : "the whole cluster";
      case "operator.acted" -> data.text("action") + " " + Cells.pairs(data.get("details"));
      case "origin.changed" ->
          data.text("cause") + ": " + data.text("previousOrigin") + " -> " + event.text("source");
      case "cluster.created" -> event.text("cluster");
      default ->
          data.get("object", "name").isPresent()
              ? data.text("object", "name")
              : unknown(event, wide);
    };
  }

  private static String origin(Json grant) {
    if (grant.get("migration").isPresent()) {
      return " (to replace the grant at " + grant.text("migration", "replaces") + ")";
    }
    if (grant.get("queuedAt").isPresent()) {
      return " (queued at " + grant.text("queuedAt") + ")";
    }
    return grant.text("basis").equals("decided") ? "" : " (" + grant.text("basis") + ")";
  }

  private static String terms(Json queued) {
    return (queued.get("priority").number() == 0 ? "" : " at priority " + queued.text("priority"))
        + (queued.get("expiresAt").isPresent()
            ? " until " + Cells.time(queued.get("expiresAt"))
            : "");
  }

  private static String earmark(Json earmark) {
    if (!earmark.isPresent()) {
      return ": nothing is kept for it any more";
    }
    return " on "
        + earmark.text("node")
        + ": "
        + Cells.join(
            earmark.get("parts"),
            part ->
                part.text("device")
                    + " "
                    + (part.get("shared").isTrue() ? Cells.pairs(part.get("amounts")) : "whole"));
  }

  private static String shares(Json data, boolean withAmounts) {
    String node = data.get("node").isPresent() ? " on " + data.text("node") : "";
    StringJoiner shares =
        new StringJoiner(", ", node + ": ", "").setEmptyValue(node + ": no devices");
    for (Json share : data.get("shares").items()) {
      String amounts = withAmounts ? " " + amounts(share) : "";
      shares.add(share.text("device") + amounts + " share " + share.text("id"));
    }
    return shares.toString();
  }

  private static String amounts(Json share) {
    String granted = Cells.granted(share);
    String requested = Cells.pairs(share.get("requested"));
    return requested.isEmpty() || requested.equals(granted)
        ? granted
        : granted + " (asked " + requested + ")";
  }

  static String refusal(Json data) {
    return data.text("refusal", "message") + " (" + data.text("refusal", "reason") + ")";
  }

  private static String unknown(Json event, boolean wide) {
    String data = event.text("data");
    boolean fits = wide || data.codePointCount(0, data.length()) <= MAX_DATA_CHARS;
    String shown =
        fits ? data : data.substring(0, data.offsetByCodePoints(0, MAX_DATA_CHARS)) + "...";
    return event.text("subject") + " " + shown;
  }

  /** Quoted, because it is the caller's word and must not pass for the ledger's. */
  private static String remark(String label, Json value) {
    return value.isPresent() ? " " + label + "=" + JsonText.quote(value.text()) : "";
  }
}
