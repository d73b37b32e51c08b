package dev.shareledger.cli;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Rewrites a command line so that flags may stand before the verb, as with kubectl. */
final class Arguments {
  /** Every flag that takes no value. A test keeps this in step with the verbs. */
  static final Set<String> SWITCHES =
      Set.of(
          "-h",
          "--help",
          "-V",
          "--version",
          "-A",
          "--all-namespaces",
          "-R",
          "--recursive",
          "--dry-run",
          "--stale",
          "--no-headers",
          "--ignore-not-found");

  private Arguments() {}

  static List<String> normalize(String... given) {
    List<String> args = new ArrayList<>(List.of(given));
    args.replaceAll(Arguments::dryRunAsSwitch);
    int verb = 0;
    while (verb < args.size() && args.get(verb).startsWith("-")) {
      verb += takesNextWord(args.get(verb)) ? 2 : 1;
    }
    if (verb < args.size()) {
      args.add(0, args.remove(verb));
    }
    return args;
  }

  /** Only the server can decide, so kubectl's two kinds of dry run are one here. */
  private static String dryRunAsSwitch(String arg) {
    return switch (arg) {
      case "--dry-run=server", "--dry-run=client" -> "--dry-run";
      case "--dry-run=none" -> "--dry-run=false";
      default -> arg;
    };
  }

  private static boolean takesNextWord(String flag) {
    boolean hasValue = flag.startsWith("--") ? flag.contains("=") : flag.length() > 2;
    return !hasValue && !SWITCHES.contains(flag);
  }
}
