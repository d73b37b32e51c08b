package dev.shareledger.domain.cluster;

import dev.shareledger.domain.command.Context;
import dev.shareledger.domain.command.MirrorCommand;
import dev.shareledger.domain.command.Outcome;
import dev.shareledger.domain.event.Event;
import dev.shareledger.domain.mirror.Mirror;
import dev.shareledger.domain.value.KubeTimes;
import dev.shareledger.domain.value.Stamp;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * Carries out one command of a mirror. Each observation builds on the one before, and none can be
 * refused, so each event is handed over to be applied as soon as it is decided.
 */
public final class Intake {
  /** Applies events to the state. */
  public interface Recorder {
    /** Returns null once it is applied, or else why it is too large to record. */
    @Nullable String record(Event event, KubeTimes times);
  }

  /** An object is past a limit of the ledger's. */
  static final class PastLimit extends RuntimeException {
    private static final long serialVersionUID = 1;

    PastLimit(String why) {
      super(why, null, false, false);
    }
  }

  private final ClusterState state;
  private final Context context;
  private final Recorder recorder;
  private int events;

  private Intake(ClusterState state, Context context, Recorder recorder) {
    this.state = state;
    this.context = context;
    this.recorder = recorder;
  }

  public static Outcome run(
      ClusterState state, MirrorCommand command, Context context, Recorder recorder) {
    if (state.info() != null && !state.mirrors()) {
      return new Outcome.Conflict(
          "NotMirror",
          "This cluster is an authority, and takes no feed. Give the mirror a cluster of its own.");
    }
    Intake intake = new Intake(state, context, recorder);
    if (command instanceof MirrorCommand.StartFeed start) {
      return new FeedDecider(intake).start(start, context.newId().get());
    } else if (command instanceof MirrorCommand.Observe batch) {
      return new FeedDecider(intake).take(batch);
    } else if (command instanceof MirrorCommand.Review review) {
      review.objects().forEach(new MirrorReview(intake)::review);
    } else {
      new FeedDecider(intake).noteSilence();
    }
    return new Outcome.Recorded();
  }

  ClusterState state() {
    return state;
  }

  Mirror mirror() {
    return state.mirrorBook().mirror();
  }

  Stamp next() {
    return state.next(context.now());
  }

  Instant now() {
    return next().time();
  }

  int events() {
    return events;
  }

  void record(Event event) {
    record(event, KubeTimes.NONE);
  }

  void record(Event event, KubeTimes times) {
    String tooLarge = recorder.record(event, times);
    if (tooLarge != null) {
      throw new PastLimit(tooLarge);
    }
    events++;
  }
}
