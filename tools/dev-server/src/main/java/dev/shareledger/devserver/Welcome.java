package dev.shareledger.devserver;

import java.nio.file.Path;

/** What a ready dev server tells its user, as commands that can be pasted. */
final class Welcome {
  private Welcome() {}

  static String text(DevServer.Ready server, DataFolder data) {
    Path launcher = Path.of(System.getenv().getOrDefault("SHARELEDGER_LAUNCHER", "shareledger"));
    return """
        ShareLedger is ready at %1$s

          Console      %7$s
                       That signs you in once; `shareledger console` prints another.
          API page     %1$s/docs
          Admin token  %2$s
          Log          %3$s

        Try this in another terminal:

          %4$s apply -f %5$s
          %4$s allocate -f %6$s
          %4$s history -n ml

        Ctrl-C stops it. The data stays.
        """
        .formatted(
            server.url(),
            shell(data.adminToken()),
            shell(data.log()),
            shell(launcher),
            shell(launcher.resolveSibling("examples/fleet.yaml")),
            shell(launcher.resolveSibling("examples/claims/gpu-share.yaml")),
            server.link());
  }

  private static String shell(Path path) {
    Path here = Path.of("").toAbsolutePath();
    Path absolute = path.toAbsolutePath();
    String text =
        absolute.startsWith(here) ? "./" + here.relativize(absolute) : absolute.toString();
    return text.matches("[\\w./-]+") ? text : "'" + text.replace("'", "'\\''") + "'";
  }
}
