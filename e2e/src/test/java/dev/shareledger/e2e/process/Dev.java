package dev.shareledger.e2e.process;

import dev.shareledger.devserver.host.Loopback;
import dev.shareledger.e2e.support.Api;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** {@code shareledger dev} from the archive, with one home and one port through all its starts. */
final class Dev implements AutoCloseable {
  private final Path home;
  private final int port = Loopback.freePort();
  private final List<String> prefix = new ArrayList<>();
  private final Map<String, String> environment = new HashMap<>();
  private final List<Child> started = new ArrayList<>();

  Dev(Path home) throws IOException {
    this.home = home.toRealPath();
    environment.put("HOME", this.home.toString());
    // A build that was started in the background ignores SIGINT, and its children inherit that.
    prefixIfAble("env", "--default-signal=INT");
  }

  /** If the tests run as root, later starts are made by {@code nobody}. */
  void dropPrivileges() throws IOException {
    if (System.getProperty("user.name").equals("root")) {
      Files.setPosixFilePermissions(home, PosixFilePermissions.fromString("rwxrwxrwx"));
      prefixIfAble("setpriv", "--reuid=65534", "--regid=65534", "--clear-groups");
    }
  }

  private void prefixIfAble(String... words) throws IOException {
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    String trial = String.join(" ", words) + " \"$0\" -version";
    if (Child.run(home, Map.of(), "bash", "-c", trial, java).exitStatus() == 0) {
      prefix.addAll(List.of(words));
    }
  }

  /** Starts a server without waiting for it. */
  Child launch() throws IOException {
    var dev = Stream.of(Archive.launcher(), "dev", "--port", String.valueOf(port));
    Child server = new Child(home, environment(), Stream.concat(prefix.stream(), dev).toList());
    started.add(server);
    return server;
  }

  Child start() throws IOException {
    Child server = launch();
    server.awaitReadyAt(url());
    return server;
  }

  /** Runs a line as its user would, in another terminal. */
  Child type(String line) throws IOException {
    return Child.run(home, environment(), "bash", "-c", line);
  }

  /** What later starts and lines get. */
  Map<String, String> environment() {
    return environment;
  }

  String url() {
    return "http://" + Loopback.ADDRESS + ":" + port;
  }

  Path data() {
    return home.resolve(".shareledger/data");
  }

  Api admin() throws IOException {
    return new Api(url(), Files.readString(data().resolve("admin.token")));
  }

  /** The PostgreSQL server that the data folder names, then its workers. */
  List<ProcessHandle> postgres() throws IOException {
    Path pidFile = data().resolve("postgres/data/postmaster.pid");
    List<String> lines = Files.exists(pidFile) ? Files.readAllLines(pidFile) : List.of();
    return lines.stream()
        .limit(1)
        .flatMap(pid -> ProcessHandle.of(Long.parseLong(pid)).stream())
        .filter(Dev::isRunning)
        .flatMap(server -> Stream.concat(Stream.of(server), server.descendants()))
        .toList();
  }

  /** Unlike isAlive, false for a process that has ended but that nobody has reaped. */
  static boolean isRunning(ProcessHandle process) {
    return process.isAlive() && process.info().commandLine().isPresent();
  }

  @Override
  public void close() throws IOException {
    started.forEach(Child::close);
    postgres().forEach(ProcessHandle::destroyForcibly);
  }
}
