package dev.shareledger.devserver;

import dev.shareledger.devserver.host.CannotStartException;
import dev.shareledger.devserver.host.Loopback;
import java.io.IOException;
import java.util.concurrent.CountDownLatch;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;
import picocli.CommandLine;

/** The entry point of {@code shareledger dev}. */
public final class Main {
  private static final int FAILED = 1;
  private static final int BAD_USAGE = 2;
  private static final int HIGHEST_PORT = 65535;

  private Main() {}

  public static void main(String[] args) throws InterruptedException {
    System.setProperty("axoniq.update-checker.disabled", "true");
    DevOptions options = parse(args);
    try {
      DataFolder data = DataFolder.lock(options.data);
      int port = requireFree(options.port);
      DevLogging.configure(data.log());
      run(data, port, options.empty);
    } catch (CannotStartException e) {
      fail(FAILED, e.getMessage());
    }
  }

  private static DevOptions parse(String[] args) {
    DevOptions options = new DevOptions();
    CommandLine line = new CommandLine(options);
    try {
      line.parseArgs(args);
    } catch (CommandLine.ParameterException e) {
      fail(BAD_USAGE, e.getMessage() + ". See 'shareledger dev --help'.");
    }
    if (options.help) {
      line.usage(System.out);
      System.exit(0);
    }
    if (options.port < 0 || options.port > HIGHEST_PORT) {
      fail(BAD_USAGE, "--port must be from 0 to " + HIGHEST_PORT + ", not " + options.port + ".");
    }
    return options;
  }

  private static int requireFree(int port) {
    try {
      return port == 0 ? Loopback.freePort() : Loopback.probe(port);
    } catch (IOException e) {
      throw new CannotStartException(
          "Port "
              + port
              + " is not available ("
              + e.getMessage()
              + "); choose another with --port.",
          e);
    }
  }

  private static void run(DataFolder data, int port, boolean empty) throws InterruptedException {
    Lifecycle lifecycle = new Lifecycle();
    Runtime.getRuntime().addShutdownHook(new Thread(lifecycle::stop, "dev-shutdown"));
    System.err.println("Starting PostgreSQL, Kafka and the services in " + data.path() + " ...");
    try {
      System.out.print(Welcome.text(new DevServer(data, port, lifecycle).start(empty), data));
    } catch (Exception | LinkageError e) {
      // Ctrl-C also reaches the programs that start-up runs, and their failure is no news.
      if (lifecycle.isStopping()) {
        return;
      }
      LoggerFactory.getLogger(Main.class).info("Start-up failed", e);
      fail(FAILED, explain(e, data));
    }
    new CountDownLatch(1).await();
  }

  private static String explain(Throwable failure, DataFolder data) {
    Throwable cause = failure;
    while (!(cause instanceof CannotStartException) && cause.getCause() != null) {
      cause = cause.getCause();
    }
    return cause instanceof CannotStartException
        ? String.valueOf(cause.getMessage())
        : "Could not start: " + cause + "\nThe details are in " + data.log() + ".";
  }

  private static void fail(int status, @Nullable String message) {
    System.err.println("error: " + message);
    System.exit(status);
  }
}
