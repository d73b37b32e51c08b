package dev.shareledger.audit.console.stories;

import static dev.shareledger.audit.console.stories.Sentences.because;
import static dev.shareledger.audit.console.stories.Sentences.refusal;
import static dev.shareledger.audit.console.stories.Sentences.then;

import dev.shareledger.audit.console.page.Doc;
import dev.shareledger.audit.console.page.Words;
import java.util.List;

/** What follows the name of a claim in a sentence. */
final class ClaimSentences {
  private ClaimSentences() {}

  static String of(String type, Doc data) {
    String on = data.has("node") ? " on " + data.text("node") : "";
    String devices =
        Words.list(data.list("shares").stream().map(share -> share.text("device")).toList()) + on;
    Doc first = data.at("shares.0");
    return switch (type) {
      case "share.allocated" -> granted(data, on);
      case "share.released" ->
          "no longer holds "
              + (data.list("shares").isEmpty() ? "anything" : devices)
              + because(data.text("cause"))
              + ".";
      case "share.enforced" -> "is enforced by the driver of " + devices + ".";
      case "share.failed" ->
          "could not be set up on " + devices + "." + then(first.text("life.message"));
      case "share.retried" -> "is tried again on " + devices + ".";
      case "share.flagged" ->
          "was flagged on "
              + devices
              + ": "
              + Words.list(first.list("life.flags").stream().map(Doc::text).toList())
              + ".";
      case "share.reported" ->
          "has a new report from the driver of "
              + devices
              + (first.has("status.health") ? ": " + first.text("status.health") : "")
              + ".";
      case "share.resizing" ->
          "is being resized from "
              + Words.amounts(first.map("size.granted"))
              + " to "
              + Words.amounts(first.map("life.resize.size.granted"))
              + " on "
              + devices
              + ".";
      case "share.resized" ->
          "now has " + Words.amounts(first.map("size.granted")) + " on " + devices + ".";
      case "share.reverting" ->
          "goes back to its earlier size on " + devices + "." + then(first.text("life.message"));
      case "share.reverted" -> "has its earlier size again on " + devices + ".";
      case "share.unknown" ->
          "may or may not still use " + devices + ", since the node is lost. It stays charged.";
      case "share.recovered" -> "is accounted for again on " + devices + ".";
      case "share.releasing" -> "waits for the driver to let go of " + devices + ".";
      case "allocation.ended" ->
          "is to give up "
              + devices
              + because(data.text("cause"))
              + "."
              + then(data.text("detail"));
      default -> ofClaim(type, data);
    };
  }

  private static String ofClaim(String type, Doc data) {
    return switch (type) {
      case "claim.refused" -> "was refused." + refusal(data);
      case "resize.refused" ->
          "was not " + (data.is("migration") ? "moved." : "resized.") + refusal(data);
      case "claim.queued" -> "waits for room." + refusal(data);
      case "claim.applied" -> "was declared, and holds nothing.";
      case "claim.earmarked" ->
          data.has("earmark")
              ? "has room kept for it on " + data.text("earmark.node") + "."
              : "no longer has room kept for it.";
      case "claim.withdrawn" -> "was withdrawn" + because(data.text("cause")) + ".";
      case "claim.renewed" -> "was renewed until " + Words.time(data.text("expiry.at")) + ".";
      case "claim.reserved" ->
          "is reserved for "
              + (data.has("users.reservedFor")
                  ? Words.list(
                      data.list("users.reservedFor").stream()
                          .map(user -> user.text("name"))
                          .toList())
                  : "nobody")
              + (data.has("users.deletedAt") ? ", and is being deleted." : ".");
      case "eviction.scheduled" ->
          "is to be evicted at "
              + Words.time(data.text("eviction.at"))
              + " by the taint "
              + data.text("eviction.taint")
              + ".";
      case "eviction.cancelled" -> "is no longer to be evicted.";
      default -> "took the step " + type + ".";
    };
  }

  private static String granted(Doc data, String on) {
    List<String> shares =
        data.list("shares").stream()
            .map(
                share -> {
                  boolean rounded =
                      share.is("shared")
                          && !share.map("requested").isEmpty()
                          && !share.at("requested").equals(share.at("granted"));
                  return (share.is("shared") || share.is("adminAccess")
                          ? Words.granted(share) + " on "
                          : "all of ")
                      + share.text("device")
                      + (rounded
                          ? " (it asked for " + Words.amounts(share.map("requested")) + ")"
                          : "");
                })
            .toList();
    String verb =
        switch (data.text("basis")) {
          case "observed" -> "was given, by Kubernetes, ";
          case "adopted" -> "was adopted with ";
          default -> "was granted ";
        };
    return verb
        + (shares.isEmpty() ? "no device" : Words.list(shares))
        + on.replace(" on ", " of ")
        + ".";
  }
}
