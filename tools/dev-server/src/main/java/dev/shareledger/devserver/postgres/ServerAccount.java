package dev.shareledger.devserver.postgres;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import com.sun.security.auth.module.UnixSystem;
import dev.shareledger.devserver.host.CannotStartException;
import dev.shareledger.devserver.host.Program;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.Stream;

/**
 * Who PostgreSQL runs as, since it refuses to run as root.
 *
 * @param prefix what to put before a command to run it under this account
 * @param owner who must own the server's files; empty if that is simply the current user
 */
record ServerAccount(List<String> prefix, OptionalInt owner) {
  private static final int ROOT = 0;
  private static final int NOBODY = 65534;

  private static final ServerAccount CURRENT_USER =
      new ServerAccount(List.of(), OptionalInt.empty());

  // In a user namespace root has no privileges and another number, but still owns its files.
  private static final ServerAccount UNPRIVILEGED_ROOT =
      new ServerAccount(List.of("unshare", "--user"), OptionalInt.of(ROOT));

  // Keeps one of root's capabilities, to pass through the closed folders above the server's own.
  private static final ServerAccount NOBODY_WITH_PASSAGE =
      new ServerAccount(
          List.of(
              "setpriv",
              "--reuid=" + NOBODY,
              "--regid=" + NOBODY,
              "--clear-groups",
              "--securebits=+no_setuid_fixup",
              "--inh-caps=+dac_override",
              "--ambient-caps=+dac_override",
              "--no-new-privs"),
          OptionalInt.of(NOBODY));

  /** The first account that is able to run the given {@code postgres} program. */
  static ServerAccount choose(Path postgres) throws IOException, InterruptedException {
    UnixSystem system = new UnixSystem();
    // A user without a name is reported as number 0.
    if (system.getUid() != ROOT || system.getUsername() == null) {
      return CURRENT_USER;
    }
    StringBuilder failures = new StringBuilder();
    for (ServerAccount account : List.of(UNPRIVILEGED_ROOT, NOBODY_WITH_PASSAGE)) {
      Program.Outcome trial = account.run(postgres.toString(), "--version");
      if (trial.succeeded()) {
        return account;
      }
      failures.append("\n  ").append(trial.output());
    }
    throw new CannotStartException(
        "PostgreSQL does not run as root, and neither unshare nor setpriv could start it as"
            + " someone else here; run this as an ordinary user."
            + failures);
  }

  Program.Outcome run(String... command) throws IOException, InterruptedException {
    return Program.run(Stream.concat(prefix.stream(), Stream.of(command)).toList());
  }

  /** Hands over a file or a tree, which an earlier start may have given to the other account. */
  void own(Path top) throws IOException {
    if (owner.isEmpty()) {
      return;
    }
    try (Stream<Path> tree = Files.walk(top)) {
      for (Path path : tree.toList()) {
        if (!Files.getAttribute(path, "unix:uid", NOFOLLOW_LINKS).equals(owner.getAsInt())) {
          Files.setAttribute(path, "unix:uid", owner.getAsInt(), NOFOLLOW_LINKS);
        }
      }
    }
  }
}
