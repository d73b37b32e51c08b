package dev.shareledger.cli.claims;

import dev.shareledger.cli.http.Route;
import dev.shareledger.cli.json.Json;
import dev.shareledger.cli.manifests.Manifest;
import dev.shareledger.cli.output.Cells;
import dev.shareledger.cli.shell.Failure;
import dev.shareledger.cli.shell.Terminal;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Where claims live on the server, and how they are shown. */
public final class Claims {
  static final String KIND = "ResourceClaim";

  public static final String ALLOCATED = "Allocated";

  static final String TEMPLATE = "ResourceClaimTemplate";
  private static final String DEFAULT_NAMESPACE = "default";

  private Claims() {}

  public static Route route(String cluster, String namespace) {
    return Route.commands(cluster).then("namespaces", namespace, "claims");
  }

  public static String namespaceOr(@Nullable String given) {
    return given != null ? given : DEFAULT_NAMESPACE;
  }

  public static String namespaceOf(Manifest manifest) {
    return manifest.namespace().isEmpty() ? DEFAULT_NAMESPACE : manifest.namespace();
  }

  /** A claim as {@code -o name} prints it. */
  static String label(String name) {
    return "resourceclaim/" + name;
  }

  static String labelOf(Json claim) {
    return label(claim.text("metadata", "name"));
  }

  /** The name in a word, which may also be what {@code -o name} prints. */
  static String nameIn(String word) {
    return word.replaceFirst("^(resource)?claims?/", "");
  }

  public static String stateOf(Json claim) {
    return claim.text("status", "ledger", "state");
  }

  static boolean isReady(Json claim) {
    return claim.get("status", "ledger", "ready").isTrue();
  }

  /** Whether its allocation is over, though a driver may still hold some of it. */
  static boolean hasEnded(Json claim) {
    return claim.get("status", "ledger", "cause").isPresent();
  }

  /** Such as {@code has ended (Fenced): Node a was fenced.} */
  static String ending(Json claim) {
    Json ledger = claim.get("status", "ledger");
    return "has ended ("
        + ledger.text("cause")
        + ")"
        + (ledger.get("detail").isPresent() ? ": " + ledger.text("detail") : ".");
  }

  /** Such as {@code ", until 2026-03-03T14:00:00Z"}; empty for a claim without a time to live. */
  static String until(Json claim) {
    Json end = claim.get("status", "ledger", "expiresAt");
    return end.isPresent() ? ", until " + Cells.time(end) : "";
  }

  /** Such as {@code " on node-a"}; empty for a claim without a node. */
  static String where(Json claim) {
    String node = claim.text("status", "ledger", "node");
    return node.isEmpty() ? "" : " on " + node;
  }

  /**
   * The objects of these kinds, of which the first names them. Each other one is mentioned on
   * stderr.
   */
  public static List<Manifest> among(
      List<Manifest> manifests, Terminal terminal, String... wanted) {
    Predicate<Manifest> isWanted = each -> List.of(wanted).contains(each.kind());
    List<Manifest> found = manifests.stream().filter(isWanted).toList();
    if (found.isEmpty()) {
      List<String> kinds = manifests.stream().map(Manifest::kind).distinct().toList();
      throw Failure.error(
          "there is no " + wanted[0] + " in the input, only the kinds " + kinds,
          "Other kinds go to `apply` and `delete`.");
    }
    for (Manifest manifest : manifests) {
      if (!isWanted.test(manifest)) {
        String what = (manifest.kind() + " " + manifest.name()).strip();
        terminal.note(manifest.origin() + ": skipped " + what + ", as it is not a " + wanted[0]);
      }
    }
    return found;
  }

  /**
   * A claim's shares, each with {@code shared} and {@code adminAccess} as the audit views have
   * them.
   */
  public static List<Json> sharesOf(Json claim) {
    return described(
        claim.get("status", "ledger", "shares"),
        claim.get("status", "allocation", "devices", "results").items());
  }

  /**
   * A share that is being migrated to, or was freed, has no result, and is shown by its amounts.
   */
  static List<Json> described(Json ledgerShares, List<Json> allResults) {
    Iterator<Json> results = allResults.iterator();
    List<Json> shares = new ArrayList<>();
    for (Json share : ledgerShares.items()) {
      Json result = Json.of(results.hasNext() ? results.next() : null);
      Map<String, Json> fields = share.fields();
      fields.put(
          "shared",
          Json.of(
              result.isPresent()
                  ? result.get("shareID").isPresent()
                  : !share.get("granted").fields().isEmpty()));
      fields.put("adminAccess", result.get("adminAccess"));
      shares.add(Json.of(fields));
    }
    return shares;
  }

  /**
   * Names the namespace when nothing was there, since a forgotten {@code -n} is the usual cause.
   */
  public static String releaseResult(Json answer) {
    return switch (answer.text("result")) {
      case "absent" -> "absent from namespace " + answer.text("namespace");
      case "releasing" -> "releasing: it stays charged until its driver lets go";
      default -> answer.text("result");
    };
  }
}
