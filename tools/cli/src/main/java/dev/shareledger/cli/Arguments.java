package dev.shareledger.cli;

import dev.shareledger.cli.shell.Terminal;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Rewrites a command line so that flags may stand before the verb, as with kubectl. */
final class Arguments {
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
    return !hasValue && !Set.of("-V", "--version").contains(flag) && !Switches.ALL.contains(flag);
  }

  /** Every flag that takes no value. Finding them is slow, so it waits until one is needed. */
  private static final class Switches {
    static final Set<String> ALL =
        Main.withEveryVerb(Terminal.system()).getSubcommands().values().stream()
            .flatMap(verb -> verb.getCommandSpec().options().stream())
            .filter(option -> option.typeInfo().isBoolean())
            .flatMap(option -> Stream.of(option.names()))
            .collect(Collectors.toUnmodifiableSet());
  }
}
