package dev.shareledger.command.rest;

import dev.shareledger.command.writer.Submission;
import dev.shareledger.domain.claim.Claim;
import dev.shareledger.domain.claim.Share;
import dev.shareledger.domain.command.ClusterInfo;
import dev.shareledger.domain.command.Outcome;
import dev.shareledger.domain.event.ShareReleased;
import dev.shareledger.domain.inventory.Stored;
import dev.shareledger.domain.refusal.Refusal;
import dev.shareledger.ledger.format.LedgerJson;
import dev.shareledger.manifests.Entry;
import dev.shareledger.manifests.ManifestWriter;
import dev.shareledger.store.log.Answer;
import dev.shareledger.web.http.Replies;
import dev.shareledger.web.problem.Problem;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Outcomes as statuses and bodies. */
final class Answers {
  private record Cluster(
      String name,
      String mode,
      Map<String, String> settings,
      @Nullable String origin,
      @Nullable String resourceVersion,
      Instant createdAt) {}

  private record Release(
      String namespace,
      String name,
      String result,
      @Nullable String uid,
      List<String> shares,
      @Nullable Boolean dryRun) {}

  record Item(
      String kind,
      @Nullable String namespace,
      String name,
      String result,
      @Nullable String resourceVersion,
      @Nullable String detail) {}

  private Answers() {}

  static void send(HttpServletResponse response, Answer answer) throws IOException {
    response.setHeader(Replies.POSITION, Long.toString(answer.position()));
    if (answer.version() != null) {
      response.setHeader("ETag", "\"" + answer.version() + "\"");
    }
    Replies.send(response, answer.status(), answer.body());
  }

  /** The origin is null for a cluster that a dry run would create. */
  static Submission.Wording ofCluster(String name, @Nullable String origin) {
    return (outcome, position) -> {
      if (!(outcome instanceof Outcome.ClusterReady ready)) {
        return failure(outcome, position);
      }
      ClusterInfo info = ready.cluster();
      Long version = origin == null ? null : info.version();
      Cluster cluster =
          new Cluster(
              name,
              info.mode(),
              info.settings(),
              origin,
              Objects.toString(version, null),
              info.createdAt());
      return new Answer(ready.created() ? 201 : 200, position, version, Replies.json(cluster));
    };
  }

  static Submission.Wording ofApply(List<Entry> entries, boolean dryRun) {
    return (outcome, position) -> {
      if (!(outcome instanceof Outcome.Applied applied)) {
        return failure(outcome, position);
      }
      Iterator<Outcome.Change> changes = applied.changes().iterator();
      List<Item> items = new ArrayList<>();
      Long version = null;
      for (Entry entry : entries) {
        Outcome.Change change = entry.manifest() == null ? null : changes.next();
        version =
            change == null || (dryRun && change.result() != Outcome.Result.UNCHANGED)
                ? null
                : change.version();
        String result = change == null ? "skipped" : change.result().toString();
        items.add(
            new Item(
                entry.kind(),
                entry.namespace(),
                entry.name(),
                result,
                Objects.toString(version, null),
                change == null ? entry.skipped() : change.warning()));
      }
      return ofItems(items, position, entries.size() == 1 ? version : null);
    };
  }

  static Answer ofItems(List<Item> items, long position, @Nullable Long version) {
    return new Answer(200, position, version, Replies.json(Map.of("items", items)));
  }

  static Answer ofDeletion(Outcome outcome, long position) {
    return outcome instanceof Outcome.Deleted deleted
        ? new Answer(
            200,
            position,
            null,
            LedgerJson.write(out -> ManifestWriter.write(out, deleted.object())))
        : failure(outcome, position);
  }

  static Answer ofObject(Stored<?> object, long position) {
    return new Answer(
        200,
        position,
        object.version(),
        LedgerJson.write(out -> ManifestWriter.write(out, object)));
  }

  static Submission.Wording ofClaim(boolean dryRun) {
    return (outcome, position) -> {
      if (!(outcome instanceof Outcome.Allocated allocated)) {
        return failure(outcome, position);
      }
      boolean imagined = dryRun && allocated.created();
      byte[] body = LedgerJson.write(out -> ManifestWriter.write(out, allocated.claim(), imagined));
      return new Answer(
          allocated.created() ? 201 : 200,
          position,
          imagined ? null : allocated.claim().version(),
          body);
    };
  }

  static Submission.Wording ofRelease(boolean dryRun) {
    return (outcome, position) -> {
      if (!(outcome instanceof Outcome.Released released)) {
        return failure(outcome, position);
      }
      Claim claim = released.claim();
      Release release =
          new Release(
              released.namespace(),
              released.name(),
              claim == null ? "absent" : "released",
              claim == null ? null : claim.uid(),
              claim == null ? List.of() : claim.shares().stream().map(Share::id).toList(),
              dryRun ? true : null);
      return new Answer(200, position, null, Replies.json(release));
    };
  }

  static Answer ofReleased(ShareReleased event, long position) {
    List<String> shares = event.shares().stream().map(ShareReleased.Freed::id).toList();
    Release release =
        new Release(event.namespace(), event.claim(), "released", event.uid(), shares, null);
    return new Answer(200, position, null, Replies.json(release));
  }

  static Answer notFound(String message, long position) {
    return failure(new Outcome.NotFound(message), position);
  }

  static Answer failure(Outcome outcome, long position) {
    if (outcome instanceof Outcome.Refused refused) {
      Refusal refusal = refused.refusal();
      Problem problem = new Problem(409, refusal.reason().toString(), refusal.message());
      return new Answer(
          problem.status(),
          position,
          null,
          problem.toJson(out -> out.writePOJOProperty("refusal", refusal)));
    }
    Problem problem;
    if (outcome instanceof Outcome.NotFound missing) {
      problem = Problem.notFound(missing.message());
    } else if (outcome instanceof Outcome.Stale stale) {
      problem = new Problem(412, "PreconditionFailed", stale.message());
    } else if (outcome instanceof Outcome.Invalid invalid) {
      problem = Problem.invalid(invalid.errors());
    } else {
      throw new IllegalStateException("unhandled outcome: " + outcome);
    }
    return new Answer(problem.status(), position, null, problem.toJson());
  }
}
