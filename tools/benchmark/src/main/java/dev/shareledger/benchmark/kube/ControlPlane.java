package dev.shareledger.benchmark.kube;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.shareledger.cli.http.Client;
import dev.shareledger.cli.json.Json;
import dev.shareledger.cli.shell.Failure;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyPairGenerator;
import java.time.Duration;
import java.util.Base64;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * etcd, kube-apiserver and kube-scheduler 1.34 on loopback, with every DRA feature on. There is no
 * kubelet: a node is only an object, and a bound pod never starts.
 */
public final class ControlPlane implements AutoCloseable {
  public static final List<String> PROGRAMS =
      List.of("etcd", "kube-apiserver", "kube-scheduler", "kube-controller-manager");

  private static final String HOST = "127.0.0.1";
  private static final Duration PATIENCE = Duration.ofMinutes(3);
  private static final String GATES =
      Stream.of(
              "DRAAdminAccess",
              "DRAConsumableCapacity",
              "DRADeviceBindingConditions",
              "DRADeviceTaints",
              "DRAExtendedResource",
              "DRAPartitionableDevices",
              "MutableCSINodeAllocatableCount")
          .map(gate -> gate + "=true")
          .collect(Collectors.joining(",", "--feature-gates=", ""));

  private final Path folder;
  private final Function<String, Path> programs;
  private final Deque<Process> processes = new ConcurrentLinkedDeque<>();
  private final Thread hook = new Thread(this::stopAll);
  private final String token = UUID.randomUUID().toString();
  private final String etcd = "http://" + HOST + ":" + freePort();
  private final int port = freePort();
  private @Nullable Process apiServer;
  private @Nullable KubeClient admin;

  /** It keeps its data and logs in the folder. The function finds each of {@link #PROGRAMS}. */
  public ControlPlane(Path folder, Function<String, Path> programs) {
    this.folder = folder.toAbsolutePath();
    this.programs = programs;
    Runtime.getRuntime().addShutdownHook(hook);
  }

  /** Empty if it is not on that PATH. */
  public static Optional<Path> find(String path, String program) {
    return Stream.of(path.split(File.pathSeparator))
        .map(folder -> Path.of(folder, program).toAbsolutePath())
        .filter(file -> Files.isRegularFile(file) && Files.isExecutable(file))
        .findFirst();
  }

  /** Returns once the API server is ready. The scheduler follows a moment later. */
  public ControlPlane start() throws IOException {
    Files.writeString(folder.resolve("tokens.csv"), token + ",admin,admin,system:masters\n");
    Files.writeString(folder.resolve("accounts.key"), newSigningKey());
    String peer = "http://" + HOST + ":" + freePort();
    run(
        "etcd",
        "--data-dir=etcd",
        "--listen-client-urls=" + etcd,
        "--advertise-client-urls=" + etcd,
        "--listen-peer-urls=" + peer,
        "--initial-advertise-peer-urls=" + peer,
        "--initial-cluster=default=" + peer);
    startApiServer();
    Json config =
        Json.object(
            "apiVersion",
            "kubescheduler.config.k8s.io/v1",
            "kind",
            "KubeSchedulerConfiguration",
            // Its own limit of 50 requests a second would be all that a benchmark measures.
            "clientConnection",
            Json.object(
                "kubeconfig", kubeconfig("admin", token).toString(), "qps", 5_000, "burst", 5_000),
            "leaderElection",
            Json.object("leaderElect", false),
            "enableProfiling",
            false);
    Files.writeString(folder.resolve("scheduler.json"), config.toString());
    run(
        "kube-scheduler",
        "--config=scheduler.json",
        "--bind-address=" + HOST,
        "--secure-port=0",
        GATES);
    return this;
  }

  /**
   * Adds the controller that makes claims from templates, and frees those of pods that are gone.
   */
  public ControlPlane withClaimController() throws IOException {
    run(
        "kube-controller-manager",
        "--kubeconfig=" + kubeconfig(),
        "--controllers=resourceclaim-controller",
        "--leader-elect=false",
        "--bind-address=" + HOST,
        "--secure-port=0",
        "--kube-api-qps=5000",
        "--kube-api-burst=5000",
        "--flex-volume-plugin-dir=flex",
        GATES);
    return this;
  }

  public void killApiServer() {
    requireNonNull(apiServer).destroyForcibly().onExit().join();
    processes.remove(apiServer);
  }

  public void startApiServer() throws IOException {
    apiServer =
        run(
            "kube-apiserver",
            "--etcd-servers=" + etcd,
            "--bind-address=" + HOST,
            "--advertise-address=" + HOST,
            "--secure-port=" + port,
            "--endpoint-reconciler-type=none",
            "--cert-dir=certs",
            "--token-auth-file=tokens.csv",
            "--anonymous-auth=false",
            "--authorization-mode=RBAC",
            "--profiling=false",
            "--service-account-issuer=" + url(),
            "--service-account-key-file=accounts.key",
            "--service-account-signing-key-file=accounts.key",
            "--service-cluster-ip-range=10.0.0.0/24",
            // Nothing here would finish what these two begin.
            "--disable-admission-plugins=ServiceAccount,TaintNodesByCondition",
            "--runtime-config=resource.k8s.io/v1alpha3=true",
            GATES);
    long start = System.nanoTime();
    while (!isReady()) {
      if (!processes.stream().allMatch(Process::isAlive)
          || System.nanoTime() - start > PATIENCE.toNanos()) {
        throw Failure.unavailable(
            "the control plane did not start", tail("etcd"), tail("kube-apiserver"));
      }
      Client.sleep(Duration.ofMillis(100));
    }
  }

  private boolean isReady() {
    try {
      // The key is written after the certificate.
      if (admin == null && Files.exists(folder.resolve("certs/apiserver.key"))) {
        admin = as(token);
      }
      return admin != null && admin.send("GET", "/readyz", "text/plain", "").status() == 200;
    } catch (IOException | UncheckedIOException notListeningYet) {
      return false;
    }
  }

  public String url() {
    return "https://" + HOST + ":" + port;
  }

  public Path authority() {
    return folder.resolve("certs/apiserver.crt");
  }

  public KubeClient admin() {
    return requireNonNull(admin);
  }

  public KubeClient as(String bearer) throws IOException {
    return new KubeClient(url(), authority(), bearer);
  }

  /** The admin's. */
  public Path kubeconfig() {
    return folder.resolve("admin.kubeconfig");
  }

  /** Writes a kubeconfig whose one context has the user's name. */
  public Path kubeconfig(String user, String bearer) throws IOException {
    Json config =
        Json.object(
            "apiVersion",
            "v1",
            "kind",
            "Config",
            "current-context",
            user,
            "clusters",
            List.of(
                Json.object(
                    "name",
                    "local",
                    "cluster",
                    Json.object("server", url(), "certificate-authority", authority().toString()))),
            "users",
            List.of(Json.object("name", user, "user", Json.object("token", bearer))),
            "contexts",
            List.of(
                Json.object(
                    "name", user, "context", Json.object("cluster", "local", "user", user))));
    return Files.writeString(folder.resolve(user + ".kubeconfig"), config.toString());
  }

  private Process run(String name, String... flags) throws IOException {
    ProcessBuilder builder =
        new ProcessBuilder(
                Stream.concat(Stream.of(programs.apply(name).toString()), Stream.of(flags))
                    .toList())
            .directory(folder.toFile())
            .redirectErrorStream(true)
            .redirectOutput(
                ProcessBuilder.Redirect.appendTo(folder.resolve(name + ".log").toFile()));
    // No proxy, and no setting that is meant for another cluster.
    builder.environment().clear();
    builder.environment().put("HOME", folder.toString());
    Process process = builder.start();
    processes.push(process);
    return process;
  }

  private String tail(String name) throws IOException {
    String log = new String(Files.readAllBytes(folder.resolve(name + ".log")), UTF_8);
    return name + ": " + log.substring(Math.max(0, log.length() - 1_000));
  }

  private static String newSigningKey() {
    try {
      KeyPairGenerator rsa = KeyPairGenerator.getInstance("RSA");
      rsa.initialize(2048);
      String lines =
          Base64.getMimeEncoder(64, new byte[] {'\n'})
              .encodeToString(rsa.generateKeyPair().getPrivate().getEncoded());
      return "-----BEGIN %1$s-----\n%2$s\n-----END %1$s-----\n".formatted("PRIVATE KEY", lines);
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException("every JVM has RSA", e);
    }
  }

  public static int freePort() {
    try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      return socket.getLocalPort();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Their data is of no further use, so nothing waits for a clean end. */
  private void stopAll() {
    for (Process process = processes.poll(); process != null; process = processes.poll()) {
      process.destroyForcibly().onExit().join();
    }
  }

  @Override
  public void close() {
    stopAll();
    Runtime.getRuntime().removeShutdownHook(hook);
  }
}
