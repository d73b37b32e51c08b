package dev.shareledger.cli.objects;

import dev.shareledger.cli.audit.Views;
import dev.shareledger.cli.claims.Claims;
import dev.shareledger.cli.http.Client;
import dev.shareledger.cli.http.Route;
import dev.shareledger.cli.json.Json;
import dev.shareledger.cli.shell.Failure;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One named object. The namespace matters only for a kind that has one. */
record Target(Kind kind, String namespace, String name) {

  Target {
    if (kind.isDerived()) {
      throw Failure.usage(
          kind.plural + " can only be listed, not named as \"" + name + "\"",
          "Try `shareledger get " + kind.plural + "`.");
    }
  }

  /** Reads {@code KIND NAME...} or {@code KIND/NAME...}. A kind alone gives no targets. */
  static List<Target> parse(List<String> words, @Nullable String namespace) {
    String place = Claims.namespaceOr(namespace);
    if (!words.get(0).contains("/")) {
      Kind kind = Kind.named(words.get(0));
      return words.stream().skip(1).map(name -> new Target(kind, place, name)).toList();
    }
    List<Target> targets = new ArrayList<>();
    for (String word : words) {
      String[] parts = word.split("/", -1);
      if (parts.length != 2) {
        throw Failure.usage("expected KIND/NAME, not \"" + word + "\"");
      }
      targets.add(new Target(Kind.named(parts[0]), place, parts[1]));
    }
    return targets;
  }

  /** Where command-service keeps it. Shares are only in the views. */
  Route route(String cluster) {
    return kind == Kind.CLUSTER ? Route.commands(name) : kind.list(cluster, namespace).then(name);
  }

  Json fetch(Client client, Views views, String cluster) {
    return client.get(kind == Kind.SHARE ? views.route("shares", name) : route(cluster));
  }

  @Override
  public String toString() {
    return kind.singular + "/" + name;
  }
}
