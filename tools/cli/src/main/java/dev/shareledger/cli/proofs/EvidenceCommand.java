package dev.shareledger.cli.proofs;

import dev.shareledger.cli.audit.ClaimFilter;
import dev.shareledger.cli.audit.Moments;
import dev.shareledger.cli.audit.ViewOptions;
import dev.shareledger.cli.http.Client;
import dev.shareledger.cli.http.Route;
import dev.shareledger.cli.http.ServerOptions;
import dev.shareledger.cli.shell.Exit;
import dev.shareledger.cli.shell.Failure;
import dev.shareledger.cli.shell.Progress;
import dev.shareledger.cli.shell.Terminal;
import dev.shareledger.cli.shell.Verb;
import dev.shareledger.ledger.proof.Bundle;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Downloads an evidence bundle. */
@Command(
    name = "evidence",
    description = "Download the events of a share, tenant or device, with proofs.")
public final class EvidenceCommand extends Verb {
  @Parameters(
      arity = "0..1",
      paramLabel = "FILE",
      description = "Where to write the bundle (default: stdout).")
  @Nullable Path file;

  @Option(names = "--share", paramLabel = "ID", description = "The events of this share.")
  @Nullable String share;

  @Option(
      names = {"-n", "--tenant", "--namespace"},
      paramLabel = "NS",
      description = "The events of this tenant.")
  @Nullable String tenant;

  @Option(
      names = "--claim",
      paramLabel = "[NS/]NAME",
      description = "Only the events of this claim of the tenant.")
  @Nullable String claim;

  @Option(
      names = "--pod",
      paramLabel = "[NS/]NAME",
      description = "Only the events of this pod of the tenant.")
  @Nullable String pod;

  @Option(
      names = "--device",
      paramLabel = "NAME",
      description = "The events of this device, by name or UUID.")
  @Nullable String device;

  @Option(names = "--node", paramLabel = "NAME", description = "Only those on this node.")
  @Nullable String node;

  @Option(
      names = "--from",
      paramLabel = "TIME",
      converter = Moments.class,
      description = "Since " + Moments.HELP)
  @Nullable Instant from;

  @Option(
      names = "--to",
      paramLabel = "TIME",
      converter = Moments.class,
      description = "Until " + Moments.HELP)
  @Nullable Instant to;

  @Mixin ViewOptions view = new ViewOptions();
  @Mixin ServerOptions server = new ServerOptions();

  public EvidenceCommand(Terminal terminal) {
    super(terminal);
  }

  @Override
  public Integer call() throws IOException {
    ClaimFilter holder = ClaimFilter.of(tenant, claim).withPod(pod);
    if (share == null && holder.tenant() == null && device == null) {
      throw Failure.usage("give --share, --tenant or --device");
    }
    Client client = server.connect(terminal);
    Route route =
        view.open(terminal, client, server.cluster(terminal))
            .route("evidence")
            .with("shareId", ClaimFilter.shareId(share))
            .with("device", device)
            .with("node", node)
            .with("from", from)
            .with("to", to);
    long events;
    try (Destination out = Destination.of(terminal, file);
        Incoming lines = new Incoming(client, holder.narrow(route));
        Progress progress = new Progress(terminal, "Collecting")) {
      events = copy(lines, out, progress);
      out.keep();
    } catch (Incoming.BrokenOff e) {
      throw Failure.unavailable("the bundle broke off: " + e.getMessage());
    }
    if (events == 0) {
      terminal.note("warning: no event matches, so the bundle proves nothing");
    } else if (!Destination.isStdout(file)) {
      terminal.note(
          "Saved "
              + (events == 1 ? "1 event" : events + " events")
              + ". Check the bundle with `shareledger verify --bundle "
              + file
              + " --key FILE`.");
    }
    return Exit.OK;
  }

  private static long copy(Incoming lines, Destination out, Progress progress)
      throws IOException, Incoming.BrokenOff {
    long events = 0;
    long count = 0;
    for (byte[] line = lines.next(); line != null; line = lines.next()) {
      try {
        events = count == 0 ? Bundle.Header.parse(line).events() : events;
      } catch (IllegalArgumentException e) {
        throw Failure.error("the answer's first line is malformed: " + e.getMessage());
      }
      out.line(line);
      progress.update(count++ / 2, events);
    }
    if (count < 1 + 2 * events) {
      throw new Incoming.BrokenOff("it has fewer than the " + events + " events that it announced");
    }
    return events;
  }
}
