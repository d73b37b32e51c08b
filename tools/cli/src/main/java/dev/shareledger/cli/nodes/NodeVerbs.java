package dev.shareledger.cli.nodes;

import dev.shareledger.cli.http.Route;
import dev.shareledger.cli.shell.Verb;
import java.util.List;

/** This package's verbs, in the order of the help, and how they name a node. */
public final class NodeVerbs {
  public static final List<Class<? extends Verb>> ALL =
      List.of(
          DrainCommand.class,
          UndrainCommand.class,
          FenceCommand.class,
          UnfenceCommand.class,
          ForceReleaseCommand.class,
          ReclaimingCommand.class);

  private NodeVerbs() {}

  /** A node as {@code -o name} prints it. */
  public static String label(String name) {
    return "node/" + name;
  }

  /** The name in a word, which may also be what {@code -o name} prints. */
  public static String nameIn(String word) {
    return word.replaceFirst("^nodes?/", "");
  }

  /** A node's list as a dry run, since any other read of it counts as the node's heartbeat. */
  public static Route lookAtAssignments(String cluster, String node) {
    return Route.commands(cluster).then("nodes", node, "assignments").with("dryRun", true);
  }
}
