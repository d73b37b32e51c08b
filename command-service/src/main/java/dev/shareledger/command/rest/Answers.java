package dev.shareledger.command.rest;

import dev.shareledger.command.writer.ClusterWriter;
import dev.shareledger.command.writer.Submission;
import dev.shareledger.domain.command.ClusterInfo;
import dev.shareledger.domain.command.Outcome;
import dev.shareledger.domain.inventory.Kind;
import dev.shareledger.domain.refusal.Refusal;
import dev.shareledger.ledger.format.LedgerJson;
import dev.shareledger.manifests.Entry;
import dev.shareledger.manifests.ManifestWriter;
import dev.shareledger.store.log.Answer;
import dev.shareledger.web.auth.Scope;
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
import java.util.Optional;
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

  record Item(
      String kind,
      @Nullable String namespace,
      String name,
      String result,
      @Nullable String resourceVersion,
      @Nullable String detail) {
    Item with(String newDetail) {
      return new Item(kind, namespace, name, result, resourceVersion, newDetail);
    }
  }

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
      int objects = (int) entries.stream().filter(entry -> entry.manifest() != null).count();
      int claims = (int) entries.stream().filter(entry -> entry.claim() != null).count();
      Iterator<Outcome.Change> ofObjects = applied.changes().iterator();
      Iterator<Outcome.Change> ofClaims = applied.changes().listIterator(objects);
      Iterator<Outcome.Change> ofPods = applied.changes().listIterator(objects + claims);
      List<Item> items = new ArrayList<>();
      Long version = null;
      for (Entry entry : entries) {
        Outcome.Change change =
            entry.manifest() != null
                ? ofObjects.next()
                : entry.claim() != null
                    ? ofClaims.next()
                    : entry.pod() != null ? ofPods.next() : null;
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

  /** The name is the one to give if the object was not found. */
  static Answer ofObject(Kind kind, String name, ClusterWriter.Reading<Optional<Described>> found) {
    Described object = found.value().orElse(null);
    return object == null
        ? failure(
            new Outcome.NotFound(kind + " " + name + " has not been applied."), found.position())
        : new Answer(
            200,
            found.position(),
            object.stored().version(),
            LedgerJson.write(out -> Described.write(out, object)));
  }

  static Answer missing(String title, long position) {
    return failure(new Outcome.NotFound(title + " does not exist."), position);
  }

  static Answer failure(Outcome outcome, long position) {
    return failure(outcome, position, Scope.NONE);
  }

  /** A refusal names only the claims and pods of the readable namespaces. */
  static Answer failure(Outcome outcome, long position, Scope readable) {
    if (outcome instanceof Outcome.Refused refused) {
      Refusal refusal = refused.refusal();
      Problem problem =
          new Problem(
              409,
              refusal.reason().toString(),
              refusal.message()
                  + Refusals.lingering(refused, readable)
                  + Refusals.awaited(refused, readable));
      return new Answer(
          problem.status(),
          position,
          null,
          problem.toJson(out -> Refusals.write(out, refused, readable)));
    }
    Problem problem;
    if (outcome instanceof Outcome.NotFound missing) {
      problem = Problem.notFound(missing.message());
    } else if (outcome instanceof Outcome.Forbidden forbidden) {
      problem = Problem.forbidden(forbidden.message());
    } else if (outcome instanceof Outcome.Stale stale) {
      problem = new Problem(412, "PreconditionFailed", stale.message());
    } else if (outcome instanceof Outcome.Unconditional unconditional) {
      problem = new Problem(428, "PreconditionRequired", unconditional.message());
    } else if (outcome instanceof Outcome.Conflict conflict) {
      problem = new Problem(409, conflict.reason(), conflict.message());
    } else if (outcome instanceof Outcome.TooSoon early) {
      problem = new Problem(429, "TooSoon", early.message());
    } else if (outcome instanceof Outcome.Invalid invalid) {
      problem = Problem.invalid(invalid.errors());
    } else {
      throw new IllegalStateException("unhandled outcome: " + outcome);
    }
    return new Answer(problem.status(), position, null, problem.toJson());
  }
}
