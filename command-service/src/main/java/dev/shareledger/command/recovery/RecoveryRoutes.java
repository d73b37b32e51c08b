package dev.shareledger.command.recovery;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.shareledger.command.rest.CommandRequest;
import dev.shareledger.command.rest.Inputs;
import dev.shareledger.command.witness.Witness;
import dev.shareledger.command.writer.WriterStorage;
import dev.shareledger.command.writer.Writers;
import dev.shareledger.ledger.format.EventReader;
import dev.shareledger.ledger.proof.SignedCheckpoint;
import dev.shareledger.ledger.proof.VerifierKey;
import dev.shareledger.store.log.Lease;
import dev.shareledger.web.auth.Caller;
import dev.shareledger.web.auth.Permission;
import dev.shareledger.web.http.Bodies;
import dev.shareledger.web.http.Query;
import dev.shareledger.web.http.Replies;
import dev.shareledger.web.problem.Problem;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

/** Shows how a log stands to what was published, and takes operators' orders about it. */
@RestController
@RequestMapping("/v1/clusters/{cluster}")
public final class RecoveryRoutes {
  private static final String CHECKPOINT = "Ledger-Checkpoint";
  private static final String KEY = "Ledger-Key";
  private static final Set<String> ACCEPT_PARAMETERS =
      Query.names(CommandRequest.PARAMETERS, "keep", "freeze");

  private record Restored(String result, long size, @Nullable Boolean dryRun) {}

  private final Recoveries recoveries;
  private final Acceptance acceptance;
  private final Restoration restoration;
  private final WriterStorage storage;

  RecoveryRoutes(WriterStorage storage, Witness witness, Recoveries recoveries) {
    this.storage = storage;
    this.recoveries = recoveries;
    acceptance = new Acceptance(storage, witness, recoveries);
    restoration = new Restoration(storage, witness, recoveries);
  }

  @GetMapping("/recovery")
  void report(
      @PathVariable String cluster, HttpServletRequest request, HttpServletResponse response)
      throws IOException {
    Caller.of(request).require(Permission.AUDIT, cluster);
    Query.of(request, Set.of());
    send(response, guarded(() -> recoveries.report(cluster)));
  }

  @PostMapping("/recovery")
  void retry(@PathVariable String cluster, HttpServletRequest request, HttpServletResponse response)
      throws IOException {
    Caller.of(request).require(Permission.OPERATE, cluster);
    CommandRequest asked = unconditional(request, CommandRequest.PARAMETERS);
    asked.noBody();
    Report report = guarded(() -> recoveries.report(cluster));
    if (!asked.dryRun() && Set.of(LogState.TAIL_LOST, LogState.FAILED).contains(report.state())) {
      int id = storage.heads().find(cluster).orElseThrow().head().cluster().id();
      storage
          .actions()
          .add(
              id, "RetryRecovery", Map.of("state", report.state().toString()), asked.attribution());
      recoveries.retry(cluster);
      report = guarded(() -> recoveries.report(cluster));
    }
    send(response, report);
  }

  private static void send(HttpServletResponse response, Report report) throws IOException {
    Replies.ok(response, report.size() - 1, Replies.json(report));
  }

  @PostMapping("/recovery/accept-loss")
  void acceptLoss(
      @PathVariable String cluster, HttpServletRequest request, HttpServletResponse response)
      throws IOException {
    Caller.of(request).require(Permission.OPERATE, cluster);
    CommandRequest asked = unconditional(request, ACCEPT_PARAMETERS);
    asked.noBody();
    String reason = asked.attribution().reason();
    if (reason == null || reason.isBlank()) {
      throw Problem.invalid("reason", "is required: it goes on record with the loss");
    }
    Long keep = asked.query().number("keep", 0, Long.MAX_VALUE);
    if (keep == null) {
      throw Problem.invalid(
          "keep",
          "is required: the number of events that the log still has, as GET /recovery shows");
    }
    Acceptance.Word word =
        new Acceptance.Word(
            asked.attribution(), keep, asked.query().flag("freeze"), asked.dryRun());
    Acceptance.Result result = guarded(() -> acceptance.accept(cluster, word));
    Replies.ok(response, result.position(), Replies.json(result));
  }

  @PostMapping("/restore")
  void restore(
      @PathVariable String cluster, HttpServletRequest request, HttpServletResponse response)
      throws IOException {
    Caller.of(request).require(Permission.MANAGE, cluster);
    Inputs.subdomain("cluster", cluster);
    CommandRequest asked = unconditional(request, CommandRequest.PARAMETERS);
    SignedCheckpoint signed =
        header(
            request,
            CHECKPOINT,
            text -> SignedCheckpoint.parse(new String(Base64.getDecoder().decode(text), UTF_8)));
    VerifierKey key = header(request, KEY, VerifierKey::parse);
    if (signed.signer(List.of(key)).isEmpty() || signed.checkpoint().size() == 0) {
      throw Problem.invalid(
          CHECKPOINT, "is empty, or not signed by the key " + Problem.quoted(key.toString()));
    }
    Restoration.Order order =
        new Restoration.Order(asked.attribution(), signed, key, asked.dryRun());
    InputStream export = Bodies.stream(request);
    boolean needed;
    try {
      needed = guarded(() -> restoration.start(cluster, order, export));
    } catch (Problem problem) {
      // A caller who is still sending would get a broken connection, and never learn what is wrong.
      if (problem.status() == 422) {
        export.transferTo(OutputStream.nullOutputStream());
      }
      throw problem;
    }
    long size = signed.checkpoint().size();
    response.setHeader(Replies.POSITION, Long.toString(size - 1));
    Replies.send(
        response,
        needed && !asked.dryRun() ? 202 : 200,
        Replies.json(
            new Restored(needed ? "accepted" : "unchanged", size, asked.dryRun() ? true : null)));
  }

  private static <T> T header(HttpServletRequest request, String name, Function<String, T> parser) {
    String text = request.getHeader(name);
    if (text == null) {
      throw Problem.invalid(name, "is required");
    }
    try {
      return parser.apply(text.strip());
    } catch (IllegalArgumentException e) {
      throw Problem.invalid(name, Problem.quoted(text) + " cannot be read: " + e.getMessage());
    }
  }

  /** These commands can be repeated safely as they are, so they need no key either. */
  private static CommandRequest unconditional(HttpServletRequest request, Set<String> parameters) {
    CommandRequest asked = new CommandRequest(request, parameters);
    if (asked.precondition().mustExist()) {
      throw Problem.invalid("If-Match", "is not supported on this route");
    }
    return asked;
  }

  private static <T> T guarded(Supplier<T> work) {
    try {
      return work.get();
    } catch (Lease.NotOwnerException e) {
      throw Writers.notOwner();
    } catch (UncheckedIOException e) {
      throw Problem.unavailable("The service " + e.getMessage() + ".");
    } catch (IllegalStateException | EventReader.UnreadableException e) {
      throw Writers.damaged(e);
    }
  }
}
