package dev.shareledger.cli.claims;

import dev.shareledger.cli.http.Route;
import dev.shareledger.cli.json.Json;
import dev.shareledger.cli.manifests.Manifest;
import dev.shareledger.cli.output.Cells;
import dev.shareledger.cli.output.Table;
import dev.shareledger.cli.shell.Failure;
import dev.shareledger.cli.shell.Terminal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Where claims live on the server, and how they are shown. */
public final class Claims {
  static final String KIND = "ResourceClaim";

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

  /** The claims among the objects. Each other one is mentioned on stderr. */
  static List<Manifest> among(List<Manifest> manifests, Terminal terminal) {
    List<Manifest> claims = manifests.stream().filter(each -> each.kind().equals(KIND)).toList();
    if (claims.isEmpty()) {
      List<String> kinds = manifests.stream().map(Manifest::kind).distinct().toList();
      throw Failure.error(
          "there is no ResourceClaim in the input, only the kinds " + kinds,
          "Other kinds go to `apply` and `delete`.");
    }
    for (Manifest manifest : manifests) {
      if (!manifest.kind().equals(KIND)) {
        terminal.note(manifest.origin() + ": skipped, as it is not a ResourceClaim");
      }
    }
    return claims;
  }

  /** A claim's shares, each with {@code shared} as the audit views have it. */
  public static List<Json> sharesOf(Json claim) {
    List<String> shared =
        claim.get("status", "allocation", "devices", "results").items().stream()
            .map(result -> result.text("shareID"))
            .toList();
    List<Json> shares = new ArrayList<>();
    for (Json share : claim.get("status", "ledger", "shares").items()) {
      Map<String, Json> fields = share.fields();
      fields.put("shared", Json.of(shared.contains(share.text("id"))));
      shares.add(Json.of(fields));
    }
    return shares;
  }

  public static Table shares(Json claim, boolean wide) {
    List<String> headings =
        List.of(
            "SHARE",
            "REQUEST",
            "DEVICE",
            "REQUESTED",
            "GRANTED",
            "STATE",
            "DRIVER",
            "POOL",
            "POLICY");
    int shown = wide ? headings.size() : headings.indexOf("STATE");
    Table table = new Table().row(headings.subList(0, shown));
    for (Json share : sharesOf(claim)) {
      List<String> cells =
          List.of(
              share.text("id"),
              share.text("request"),
              share.text("device"),
              Cells.pairs(share.get("requested")),
              Cells.granted(share),
              share.text("state"),
              share.text("driver"),
              share.text("pool"),
              share.text("policyVersion"));
      table.row(cells.subList(0, shown));
    }
    return table;
  }

  /**
   * Names the namespace when nothing was there, since a forgotten {@code -n} is the usual cause.
   */
  public static String releaseResult(Json answer) {
    return answer.text("result").equals("absent")
        ? "absent from namespace " + answer.text("namespace")
        : answer.text("result");
  }
}
