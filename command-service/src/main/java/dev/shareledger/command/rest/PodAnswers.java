package dev.shareledger.command.rest;

import dev.shareledger.domain.command.Outcome;
import dev.shareledger.domain.command.PodView;
import dev.shareledger.domain.pod.Pod;
import dev.shareledger.ledger.format.LedgerJson;
import dev.shareledger.manifests.pod.PodWriter;
import dev.shareledger.manifests.pod.RolloutWriter;
import dev.shareledger.store.log.Answer;
import dev.shareledger.web.auth.Scope;
import dev.shareledger.web.http.Replies;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;

/**
 * The outcomes of commands on pods and rollouts, as statuses and bodies.
 *
 * @param readable the namespaces whose claims and pods a refusal may name
 */
record PodAnswers(boolean dryRun, Scope readable) {
  private record Removal(
      String namespace,
      String name,
      String result,
      @Nullable String uid,
      @Nullable Boolean dryRun) {}

  /** A node may not read pods, so it is told only what became of its report. */
  private record Heard(
      String namespace,
      String name,
      boolean known,
      @Nullable Long generation,
      @Nullable String phase,
      String result,
      @Nullable Boolean dryRun) {}

  Answer ofPlacing(Outcome outcome, long position) {
    if (!(outcome instanceof Outcome.PodStands stands)) {
      return Answers.failure(outcome, position, readable);
    }
    int status = stands.view().pod().berth() == null ? 202 : stands.created() ? 201 : 200;
    return ofPod(status, stands.view(), dryRun && stands.created(), position);
  }

  Answer ofNomination(Outcome outcome, long position) {
    if (outcome instanceof Outcome.PodStands stands) {
      PodView view = stands.view();
      // A nominator that repeats itself learns how its decision ended, and no more of a placed pod.
      return view.pod().berth() != null && !readable.covers(view.pod().namespace())
          ? new Answer(
              200,
              position,
              null,
              LedgerJson.write(out -> PodWriter.writeNominationOnly(out, view)))
          : ofPod(200, view, dryRun && stands.changed(), position);
    }
    return outcome instanceof Outcome.NominationGone gone
        ? ok(
            position,
            new Removal(
                gone.namespace(),
                gone.name(),
                gone.changed() ? "withdrawn" : "absent",
                null,
                dryRunFlag()))
        : Answers.failure(outcome, position, readable);
  }

  /** A pod that is imagined was never recorded, and so has no version. */
  Answer ofPod(int status, PodView view, boolean imagined, long position) {
    return new Answer(
        status,
        position,
        imagined ? null : view.pod().version(),
        LedgerJson.write(out -> write(out, view, imagined)));
  }

  void write(JsonGenerator out, PodView view, boolean imagined) {
    Outcome.Refused why = view.why();
    PodWriter.write(
        out,
        view.naming(victim -> readable.covers(victim.namespace())),
        imagined,
        more -> {
          if (why != null) {
            Refusals.write(more, why, readable);
          }
        });
  }

  Answer ofResize(Outcome outcome, long position) {
    return outcome instanceof Outcome.PodResized resized
        ? new Answer(
            202,
            position,
            dryRun ? null : resized.view().pod().version(),
            LedgerJson.write(out -> PodWriter.write(out, resized, dryRun)))
        : Answers.failure(outcome, position, readable);
  }

  Answer ofDeletion(Outcome outcome, long position) {
    if (outcome instanceof Outcome.PodStands stands) {
      Pod pod = stands.view().pod();
      return ok(
          position,
          new Removal(pod.namespace(), pod.name(), "terminating", pod.uid(), dryRunFlag()));
    } else if (outcome instanceof Outcome.PodGone gone) {
      Pod pod = gone.pod();
      return ok(
          position,
          new Removal(
              gone.namespace(),
              gone.name(),
              pod == null ? "absent" : "deleted",
              pod == null ? null : pod.uid(),
              dryRunFlag()));
    }
    return Answers.failure(outcome, position, readable);
  }

  Answer ofReport(Outcome outcome, long position) {
    if (outcome instanceof Outcome.PodStands stands) {
      Pod pod = stands.view().pod();
      return ok(position, heard(pod.namespace(), pod.name(), pod, stands.changed()));
    } else if (outcome instanceof Outcome.PodGone gone) {
      return ok(position, heard(gone.namespace(), gone.name(), gone.pod(), gone.pod() != null));
    }
    return Answers.failure(outcome, position);
  }

  private Heard heard(String namespace, String name, @Nullable Pod pod, boolean changed) {
    return new Heard(
        namespace,
        name,
        pod != null,
        pod == null ? null : pod.generation(),
        pod == null ? null : pod.phase().toString(),
        changed ? "recorded" : "unchanged",
        dryRunFlag());
  }

  Answer ofRollout(Outcome outcome, long position) {
    return outcome instanceof Outcome.RolloutStands stands
        ? new Answer(
            stands.created() ? 201 : 200,
            position,
            dryRun ? null : stands.rollout().version(),
            LedgerJson.write(out -> RolloutWriter.write(out, stands.rollout(), true)))
        : Answers.failure(outcome, position, readable);
  }

  private @Nullable Boolean dryRunFlag() {
    return dryRun ? true : null;
  }

  private static Answer ok(long position, Object body) {
    return new Answer(200, position, null, Replies.json(body));
  }
}
