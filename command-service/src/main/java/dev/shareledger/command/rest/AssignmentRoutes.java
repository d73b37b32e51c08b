package dev.shareledger.command.rest;

import static java.util.Objects.requireNonNullElse;

import dev.shareledger.command.writer.ClusterWriter;
import dev.shareledger.command.writer.Writers;
import dev.shareledger.domain.cluster.Assignments;
import dev.shareledger.domain.node.Watch;
import dev.shareledger.ledger.format.LedgerJson;
import dev.shareledger.ledger.tree.Hash;
import dev.shareledger.manifests.driver.AssignmentWriter;
import dev.shareledger.manifests.schema.Output;
import dev.shareledger.store.log.Answer;
import dev.shareledger.web.auth.Caller;
import dev.shareledger.web.auth.Permission;
import dev.shareledger.web.problem.Problem;
import dev.shareledger.web.problem.ProblemAdvice;
import jakarta.servlet.AsyncContext;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.HexFormat;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.context.ApplicationListener;
import org.springframework.context.event.ContextClosedEvent;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RestController;

/**
 * Tells a node what to enforce and remove, at once or when that next changes. A wait holds no
 * thread.
 */
@RestController
public final class AssignmentRoutes implements ApplicationListener<ContextClosedEvent> {
  private static final Logger LOG = LoggerFactory.getLogger(AssignmentRoutes.class);
  private static final Set<String> PARAMETERS = Set.of("driver", "after", "waitSeconds", "dryRun");
  private static final long MAX_WAIT_SECONDS = 50;
  private static final int REVISION_BYTES = 8;

  /**
   * The list as it is sent. Its revision follows from its content, so any replica gives the same.
   */
  private record Sheet(Answer answer, String revision, @Nullable Long leaseSeconds) {}

  private final Writers writers;

  AssignmentRoutes(Writers writers) {
    this.writers = writers;
  }

  @GetMapping("/v1/clusters/{cluster}/nodes/{node}/assignments")
  void assignments(
      @PathVariable String cluster,
      @PathVariable String node,
      HttpServletRequest request,
      HttpServletResponse response)
      throws IOException {
    Caller caller = Caller.of(request);
    // An auditor may look, and that must not pass for a sign of life.
    boolean looksOn =
        !caller.nodes(cluster).covers(node) && caller.namespaces(Permission.AUDIT, cluster).isAll();
    if (!looksOn) {
      caller.requireNode(cluster, node);
    }
    Inputs.subdomain("node", node);
    CommandRequest asked = new CommandRequest(request, PARAMETERS).unconditional();
    String driver = asked.query().text("driver");
    String after = asked.query().text("after");
    Long seconds = asked.query().number("waitSeconds", 0, MAX_WAIT_SECONDS);
    if (seconds != null && after == null) {
      throw Problem.invalid(
          "waitSeconds", seconds + " needs after, the revision of the list that you have");
    }
    ClusterWriter writer = writers.of(cluster);
    String lane = looksOn ? "" : DriverRoutes.laneOf(node);
    if (!looksOn && !asked.dryRun()) {
      // First, so that nothing is ever read from a node that the ledger takes for unwatched.
      Answer heard = DriverRoutes.renewLease(asked, writer, node);
      if (heard.status() != 200) {
        Answers.send(response, heard);
        return;
      }
    }
    Supplier<Sheet> reader = () -> read(writer, lane, node, driver);
    if (after == null) {
      Answers.send(response, reader.get().answer());
    } else {
      poll(
          request,
          response,
          writers.doorbells().await(cluster, node, looksOn),
          reader,
          after,
          requireNonNullElse(seconds, MAX_WAIT_SECONDS));
    }
  }

  /** The bell is hung before the first read, so that no change can fall between the two. */
  @SuppressWarnings("FutureReturnValueIgnored") // The answer is sent whatever happens.
  private static void poll(
      HttpServletRequest request,
      HttpServletResponse response,
      CompletableFuture<Boolean> bell,
      Supplier<Sheet> reader,
      String after,
      long seconds)
      throws IOException {
    try {
      Sheet first = reader.get();
      if (!first.revision().equals(after) || seconds == 0) {
        Answers.send(response, first.answer());
        return;
      }
      // So that a driver which does nothing but poll keeps its lease.
      long millis =
          Math.min(
              seconds * 1_000,
              requireNonNullElse(first.leaseSeconds(), Long.MAX_VALUE / 1_000) * 1_000 / 3);
      AsyncContext context = request.startAsync();
      context.setTimeout(0);
      bell.completeOnTimeout(false, millis, TimeUnit.MILLISECONDS)
          .thenAccept(rung -> context.start(() -> finish(context, rung ? reader : () -> first)));
    } finally {
      if (!request.isAsyncStarted()) {
        bell.complete(false);
      }
    }
  }

  private static void finish(AsyncContext context, Supplier<Sheet> reader) {
    try {
      HttpServletResponse response = (HttpServletResponse) context.getResponse();
      try {
        Answers.send(response, reader.get().answer());
      } catch (Problem problem) {
        problem.send(response);
      } catch (RuntimeException e) {
        // Left alone, it would be answered with an empty 200.
        ProblemAdvice.failed(e).send(response);
      }
    } catch (IOException gone) {
      LOG.debug("A driver did not wait for its assignments", gone);
    } finally {
      context.complete();
    }
  }

  private static Sheet read(
      ClusterWriter writer, String lane, String node, @Nullable String driver) {
    ClusterWriter.Reading<Optional<Assignments>> reading =
        writer.read(lane, state -> Optional.ofNullable(Assignments.of(state, node)));
    Assignments assignments =
        reading
            .value()
            .orElseThrow(() -> Problem.notFound("Node " + node + " has not been applied."));
    String revision =
        HexFormat.of()
            .formatHex(Hash.of(write(assignments, driver, null)).toBytes(), 0, REVISION_BYTES);
    Watch watch = assignments.watch();
    return new Sheet(
        new Answer(200, reading.position(), null, write(assignments, driver, revision)),
        revision,
        watch == null ? null : watch.leaseSeconds());
  }

  private static byte[] write(
      Assignments assignments, @Nullable String driver, @Nullable String revision) {
    return LedgerJson.write(
        out -> {
          out.writeStartObject();
          Output.textUnlessNull(out, "revision", revision);
          AssignmentWriter.write(out, assignments, driver);
          out.writeEndObject();
        });
  }

  /** A graceful stop would otherwise wait for every poll. */
  @Override
  public void onApplicationEvent(ContextClosedEvent event) {
    writers.doorbells().close();
  }
}
