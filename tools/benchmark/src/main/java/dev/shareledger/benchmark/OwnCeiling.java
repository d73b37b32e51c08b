package dev.shareledger.benchmark;

import dev.shareledger.benchmark.kube.ControlPlane;
import dev.shareledger.cli.dev.DevTokens;
import dev.shareledger.cli.http.Client;
import dev.shareledger.cli.http.Endpoint;
import dev.shareledger.cli.shell.Failure;
import dev.shareledger.cli.shell.Terminal;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.util.Map;

/** A process with the services' HTTP stack and sign-in, which answers at once and does no work. */
final class OwnCeiling implements AutoCloseable {
  private static final Duration PATIENCE = Duration.ofMinutes(2);

  private final Process process;
  private final Endpoint endpoint;

  /** It takes the token of the server that has these keys. */
  OwnCeiling(Terminal terminal, DevTokens keys, String token, String javaOptions)
      throws IOException {
    int port = ControlPlane.freePort();
    ProcessBuilder builder =
        new ProcessBuilder(OwnServer.launcher(terminal), "bench-ceiling")
            .redirectErrorStream(true)
            .redirectOutput(ProcessBuilder.Redirect.DISCARD);
    builder.environment().keySet().removeIf(name -> name.startsWith("SHARELEDGER_AUTH_"));
    builder
        .environment()
        .putAll(
            Map.of(
                "SHARELEDGER_ADDRESS",
                "127.0.0.1",
                "SHARELEDGER_PORT",
                Integer.toString(port),
                "SHARELEDGER_AUTH_ISSUER",
                DevTokens.ISSUER,
                "SHARELEDGER_AUTH_PUBLIC_KEY",
                keys.publicKeyFile().toString()));
    OwnServer.addJavaOptions(builder, javaOptions);
    endpoint = new Endpoint(URI.create("http://127.0.0.1:" + port), token);
    process = builder.start();
    Runtime.getRuntime().addShutdownHook(new Thread(this::close));
    for (long start = System.nanoTime();
        !OwnServer.isReady(endpoint, terminal);
        Client.sleep(Duration.ofMillis(100))) {
      if (!process.isAlive() || System.nanoTime() - start > PATIENCE.toNanos()) {
        close();
        throw Failure.unavailable("the server that does no work did not start");
      }
    }
  }

  Endpoint endpoint() {
    return endpoint;
  }

  @Override
  public void close() {
    process.destroyForcibly().onExit().join();
  }
}
