package dev.shareledger.cli.dev;

import java.net.URI;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;

/** Where dev servers keep their data, and which of them was started last. */
public final class DevHome {
  private static final String SERVER_URL = "server.url";
  private static final String SERVER_PID = "server.pid";
  private static final String LAST_DATA = "last-data";

  private final Path home;

  private DevHome(Path home) {
    this.home = home;
  }

  /** The home that SHARELEDGER_HOME names, else {@code ~/.shareledger}. */
  public static DevHome of(Map<String, String> environment) {
    String home = environment.getOrDefault("SHARELEDGER_HOME", "");
    return new DevHome(
        home.isEmpty() ? Path.of(System.getProperty("user.home"), ".shareledger") : Path.of(home));
  }

  public Path folder() {
    return home;
  }

  /** The data folder of a dev server that is given none. */
  public static Path defaultData() {
    return of(System.getenv()).home.resolve("data");
  }

  /** Records where this process listens, and makes it the one that other verbs find. */
  public static void announce(Path data, URI server) {
    of(System.getenv()).register(data, server);
  }

  /** As {@link #announce}, in this home. */
  public void register(Path data, URI server) {
    DevFiles.write(data.resolve(SERVER_PID), ProcessHandle.current().pid() + "\n");
    DevFiles.write(data.resolve(SERVER_URL), server + "\n");
    DevFiles.write(home.resolve(LAST_DATA), data.toAbsolutePath().normalize() + "\n");
  }

  /** The data folder of the dev server that was started last, else the default one. */
  public Path lastData() {
    return DevFiles.read(home.resolve(LAST_DATA)).map(Path::of).orElse(home.resolve("data"));
  }

  /** The URL of this folder's dev server, unless it has ended: its port may be another's by now. */
  public static Optional<String> server(Path data) {
    boolean ended =
        DevFiles.read(data.resolve(SERVER_PID))
            .filter(pid -> pid.matches("\\d{1,18}"))
            .map(pid -> ProcessHandle.of(Long.parseLong(pid)).isEmpty())
            .orElse(false);
    return ended ? Optional.empty() : DevFiles.read(data.resolve(SERVER_URL));
  }

  /** The admin token that the dev server of this folder wrote. */
  public static Optional<String> adminToken(Path data) {
    return DevFiles.read(data.resolve("admin.token"));
  }
}
