package dev.shareledger.command.rest;

import dev.shareledger.command.writer.ClusterWriter;
import dev.shareledger.command.writer.Submission;
import dev.shareledger.command.writer.Writers;
import dev.shareledger.domain.command.Command;
import dev.shareledger.domain.command.Outcome;
import dev.shareledger.domain.mirror.Feed;
import dev.shareledger.manifests.cel.CelSelectors;
import dev.shareledger.manifests.feed.FeedReader;
import dev.shareledger.store.log.Answer;
import dev.shareledger.web.auth.Caller;
import dev.shareledger.web.auth.Permission;
import dev.shareledger.web.http.Bodies;
import dev.shareledger.web.http.Replies;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

/** Takes what a mirror has seen of Kubernetes. */
@RestController
@RequestMapping("/v1/clusters/{cluster}/feeds")
public final class FeedRoutes {
  // A feed is told, not decided, so there is nothing to rehearse.
  private static final Set<String> PARAMETERS = Set.of("reason", "onBehalfOf", "reference");
  private static final int MAX_WARNINGS = 20;

  /** Says nothing of the cluster, since its caller may not read that. */
  private record Receipt(
      String id,
      long patienceMillis,
      boolean current,
      int events,
      boolean more,
      int unreadable,
      List<String> warnings) {}

  private final Bodies bodies =
      Bodies.ofTheFleet(FeedReader.MAX_BATCH_BYTES, 8 * FeedReader.MAX_BATCH_BYTES);
  private final Writers writers;
  private final CelSelectors selectors;
  private final Counter observed;

  FeedRoutes(Writers writers, CelSelectors selectors, MeterRegistry meters) {
    this.writers = writers;
    this.selectors = selectors;
    observed =
        Counter.builder("shareledger.mirror.objects")
            .description("Objects that mirrors have sent, changed or not")
            .register(meters);
  }

  @PostMapping
  void start(@PathVariable String cluster, HttpServletRequest request, HttpServletResponse response)
      throws IOException {
    Caller.of(request).require(Permission.FEED, cluster);
    Inputs.subdomain("cluster", cluster);
    CommandRequest asked = new CommandRequest(request, PARAMETERS).unconditional();
    byte[] body = asked.smallBody();
    Command command = Inputs.read(() -> FeedReader.start(body));
    asked.submit(
        writers.find(cluster).orElseGet(() -> writers.prepare(cluster)),
        "",
        command,
        body,
        wording(201, List.of()),
        response);
  }

  @PostMapping("/{feed}")
  void take(
      @PathVariable String cluster,
      @PathVariable String feed,
      HttpServletRequest request,
      HttpServletResponse response)
      throws IOException {
    Caller.of(request).require(Permission.FEED, cluster);
    CommandRequest asked = new CommandRequest(request, PARAMETERS).unconditional();
    ClusterWriter writer = writers.of(cluster);
    try (Bodies.Body body = bodies.read(request)) {
      FeedReader.Batch batch = Inputs.read(() -> FeedReader.batch(feed, body.bytes(), selectors));
      observed.increment(batch.command().items().size());
      asked.submit(
          writer, "", batch.command(), body.bytes(), wording(200, batch.skipped()), response);
    }
  }

  private static Submission.Wording wording(int status, List<String> skipped) {
    return (outcome, position) -> {
      if (!(outcome instanceof Outcome.Fed fed)) {
        return Answers.failure(outcome, position);
      }
      Feed feed = fed.feed();
      List<String> warnings =
          Stream.concat(
                  skipped.stream(),
                  fed.unreadable().stream()
                      .map(each -> each.ref().kind() + " " + each.ref().key() + ": " + each.why()))
              .limit(MAX_WARNINGS)
              .toList();
      return new Answer(
          status,
          position,
          null,
          Replies.json(
              new Receipt(
                  feed.id(),
                  feed.patience().toMillis(),
                  feed.currentSince() != null,
                  fed.events(),
                  fed.more(),
                  skipped.size() + fed.unreadable().size(),
                  warnings)));
    };
  }
}
