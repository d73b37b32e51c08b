package dev.shareledger.ledger.format;

import static dev.shareledger.ledger.format.Samples.id;

import dev.shareledger.domain.event.AnomalyChanged;
import dev.shareledger.domain.event.Charging;
import dev.shareledger.domain.event.ClaimReserved;
import dev.shareledger.domain.event.Event;
import dev.shareledger.domain.event.FeedChanged;
import dev.shareledger.domain.event.FeedChanged.Step;
import dev.shareledger.domain.event.PodChanged;
import dev.shareledger.domain.mirror.Anomaly;
import dev.shareledger.domain.mirror.ClaimUsers;
import dev.shareledger.domain.mirror.Feed;
import dev.shareledger.domain.mirror.FeedGap;
import dev.shareledger.domain.mirror.ObjectRef;
import dev.shareledger.domain.pod.Berth;
import dev.shareledger.domain.pod.Pod;
import dev.shareledger.domain.pod.Sighting;
import dev.shareledger.domain.value.KubeTimes;
import dev.shareledger.domain.value.Stamp;
import dev.shareledger.domain.workload.PodDraft;
import dev.shareledger.domain.workload.Resources;
import dev.shareledger.domain.workload.Sizes;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The sixth run of the golden log: feeds, gaps and what a mirror keeps. */
final class MirrorSamples {
  static final int FIRST_POSITION = 139;

  /** The one event whose envelope has Kubernetes' times. */
  static final int WITH_TIMES = FIRST_POSITION + 3;

  static final KubeTimes TIMES =
      new KubeTimes(Instant.parse("2026-02-01T08:00:00Z"), Instant.parse("2026-02-01T08:00:02Z"));

  static final List<Event> EVENTS = List.copyOf(new MirrorSamples().events);

  private final List<Event> events = new ArrayList<>();
  private Feed feed =
      new Feed(
          id(501),
          new Feed.Source(false, "v1.34.3", id(502), List.of("PodGroup")),
          List.of(),
          15,
          null,
          null,
          null,
          false);

  private MirrorSamples() {
    step(Step.FEED_STARTED, feed, null);
    step(Step.FEED_NOTED, feed.knowing(List.of("Node spec.novelty"), 15), null);
    step(Step.FEED_SYNCED, feed.current(next().time()), null);
    observe();
    FeedGap gap =
        new FeedGap(next().time(), null, FeedGap.Cause.WATCH_EXPIRED, "pods: too old (HTTP 410)");
    step(Step.GAP_OPENED, feed.interrupted(gap), null);
    step(Step.GAP_CLOSED, feed.current(next().time()), gap.until(next().time()));
    step(
        Step.FEED_ENDED,
        feed.interrupted(FeedGap.since(next().time(), FeedGap.Cause.STOPPED)).end(next().time()),
        null);
  }

  private void observe() {
    PodDraft draft =
        new PodDraft(
            "shop",
            "seen",
            null,
            Map.of(),
            HintSamples.SPEC,
            new Sizes(Map.of("app", Resources.NONE), null));
    Pod pod =
        Pod.of(draft, id(503), next())
            .edit(
                edit ->
                    edit.observed =
                        new Sighting(Map.of(), null, List.of(), List.of(Sighting.ANTI_AFFINITY)));
    events.add(PodChanged.of(PodChanged.Step.QUEUED, null, pod, null, Charging.Basis.OBSERVED));
    Pod updated =
        pod.edit(
            edit -> {
              edit.version = next().position();
              edit.observed =
                  new Sighting(
                      Map.of("gpu", "seen-gpu"),
                      "seen-extended",
                      List.of(new Berth.Extended("app", "example.com/gpu", "r0")),
                      List.of());
            });
    events.add(PodChanged.of(PodChanged.Step.UPDATED, pod, updated, null, Charging.Basis.OBSERVED));
    events.add(
        new ClaimReserved(
            new ClaimUsers(
                "shop",
                "seen-gpu",
                List.of(
                    new ClaimUsers.User(null, "pods", "gone", id(504)),
                    new ClaimUsers.User("scheduling.k8s.io", "podgroups", "gang", id(505))),
                next().time()),
            id(506),
            "node-d",
            5));
    Anomaly leak =
        new Anomaly(
            Anomaly.Kind.LEAK,
            ObjectRef.ofClaim("shop", "seen-gpu"),
            "It is held for a pod that is gone.",
            Map.of("pod", "gone"),
            next().time());
    events.add(new AnomalyChanged(leak, true));
    events.add(new AnomalyChanged(leak, false));
  }

  private void step(Step step, Feed after, FeedGap closed) {
    feed = after;
    events.add(new FeedChanged(step, feed, closed));
  }

  private Stamp next() {
    return Samples.stamp(FIRST_POSITION + events.size());
  }
}
