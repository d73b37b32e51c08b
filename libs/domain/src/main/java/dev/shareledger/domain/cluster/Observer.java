package dev.shareledger.domain.cluster;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.shareledger.domain.claim.Claims;
import dev.shareledger.domain.command.MirrorCommand;
import dev.shareledger.domain.command.Observation;
import dev.shareledger.domain.event.AnomalyChanged;
import dev.shareledger.domain.event.NodeChanged;
import dev.shareledger.domain.event.ObjectApplied;
import dev.shareledger.domain.event.ObjectDeleted;
import dev.shareledger.domain.inventory.InventoryObject;
import dev.shareledger.domain.inventory.Kind;
import dev.shareledger.domain.inventory.Node;
import dev.shareledger.domain.inventory.Stored;
import dev.shareledger.domain.mirror.Anomaly;
import dev.shareledger.domain.mirror.ObjectRef;
import dev.shareledger.domain.node.Watch;
import dev.shareledger.domain.pod.Pod;
import dev.shareledger.domain.value.KubeTimes;
import dev.shareledger.domain.value.Page;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Brings the state into line with what was seen, object by object. What has not changed is no
 * event.
 */
final class Observer {
  private static final int DELETIONS_AT_A_TIME = 1_000;
  private static final int MAX_ANOMALOUS = 10_000;

  private final Intake intake;
  private final ClusterState state;
  private final List<Observation.Unreadable> unreadable = new ArrayList<>();

  Observer(Intake intake) {
    this.intake = intake;
    this.state = intake.state();
  }

  List<Observation.Unreadable> unreadable() {
    return unreadable;
  }

  void observe(Observation seen) {
    try {
      if (seen instanceof Observation.OfPod pod) {
        PodMirror.observe(intake, pod);
      } else if (seen instanceof Observation.OfClaim claim) {
        new ClaimMirror(intake).observe(claim);
      } else if (seen instanceof Observation.OfObject object) {
        put(object);
      } else if (seen instanceof Observation.Gone gone) {
        remove(gone);
      } else {
        giveUp((Observation.Unreadable) seen);
        return;
      }
      Anomaly old = intake.mirror().find(seen.ref(), Anomaly.Kind.UNREADABLE);
      if (old != null) {
        intake.record(new AnomalyChanged(old, false));
      }
    } catch (Intake.PastLimit e) {
      giveUp(new Observation.Unreadable(seen.ref(), String.valueOf(e.getMessage())));
    }
  }

  private void giveUp(Observation.Unreadable seen) {
    unreadable.add(seen);
    ObjectRef ref = seen.ref();
    if (intake.mirror().find(ref, Anomaly.Kind.UNREADABLE) == null
        && intake.mirror().anomalous().size() < MAX_ANOMALOUS) {
      String detail = ref.kind() + " " + ref.key() + " is not mirrored as it stands. " + seen.why();
      intake.record(
          new AnomalyChanged(
              new Anomaly(
                  Anomaly.Kind.UNREADABLE,
                  ref,
                  detail,
                  Map.of("object", ref.kind() + "/" + ref.key()),
                  intake.now()),
              true));
    }
  }

  private void put(Observation.OfObject seen) {
    Stored<?> old = state.inventory().find(seen.object().kind(), seen.object().key());
    if (old != null && !old.uid().equals(seen.uid())) {
      delete(old, KubeTimes.NONE);
      old = null;
    }
    InventoryObject object =
        TaintTimes.stamped(seen.object(), old == null ? null : old.object(), intake.now());
    if (old == null || !old.object().equals(object)) {
      intake.record(
          new ObjectApplied<>(seen.uid(), object),
          new KubeTimes(seen.createdAt(), old == null ? seen.createdAt() : null));
    }
    if (object instanceof Node && seen.lost() != (state.watches().find(object.name()) != null)) {
      Watch lost =
          new Watch(
              object.name(),
              null,
              Watch.State.LOST,
              requireNonNullElse(seen.lostOrBackAt(), intake.now()),
              intake.next().position(),
              false,
              false);
      intake.record(
          seen.lost()
              ? new NodeChanged(NodeChanged.Step.LOST, object.name(), lost, null)
              : new NodeChanged(NodeChanged.Step.RETURNED, object.name(), null, null),
          new KubeTimes(seen.createdAt(), seen.lostOrBackAt()));
    }
  }

  private void delete(Stored<?> stored, KubeTimes times) {
    intake.record(new ObjectDeleted<>(stored.uid(), stored.object()), times);
    if (stored.object() instanceof Node node && state.watches().find(node.name()) != null) {
      intake.record(new NodeChanged(NodeChanged.Step.FORGOTTEN, node.name(), null, null));
    }
  }

  /** Each kind is told in order, so whatever the ledger has under this name is no newer. */
  private void remove(Observation.Gone gone) {
    ObjectRef ref = gone.ref();
    Kind kind = Kind.named(ref.kind());
    if (kind != null) {
      Stored<?> stored = state.inventory().find(kind, ref.key());
      if (stored != null) {
        delete(stored, gone.times());
      }
    } else if (ref.kind().equals(ObjectRef.CLAIM)) {
      new ClaimMirror(intake).remove(requireNonNull(ref.namespace()), ref.name(), gone.times());
    } else {
      PodMirror.remove(intake, ref.key(), gone.times());
    }
  }

  /** Deletes what a list does not have. Returns whether there is more of that. */
  boolean sweep(MirrorCommand.Listed listed) {
    List<String> absent =
        keysOf(listed)
            .filter(key -> !listed.keys().contains(key))
            .distinct()
            .limit(DELETIONS_AT_A_TIME)
            .toList();
    absent.forEach(
        key -> observe(new Observation.Gone(new ObjectRef(listed.kind(), key), KubeTimes.NONE)));
    return absent.size() == DELETIONS_AT_A_TIME;
  }

  private Stream<String> keysOf(MirrorCommand.Listed listed) {
    Kind kind = Kind.named(listed.kind());
    Stream<String> kept;
    if (kind != null) {
      kept =
          within(
              listed,
              (after, most) -> state.inventory().page(kind, after, most),
              stored -> stored.object().key());
    } else if (listed.kind().equals(ObjectRef.POD)) {
      kept = within(listed, (after, most) -> state.pods().page(null, after, most), Pod::key);
    } else {
      kept =
          Stream.concat(
              within(
                  listed,
                  (after, most) -> state.claims().page(null, after, most),
                  claim -> Claims.key(claim.namespace(), claim.name())),
              within(
                  listed,
                  (after, most) -> state.pending().page(null, after, most),
                  pending -> Claims.key(pending.claim().namespace(), pending.claim().name())));
    }
    return Stream.concat(
        kept,
        intake
            .mirror()
            .anomalous()
            .tailSet(new ObjectRef(listed.kind(), listed.after()), false)
            .stream()
            .takeWhile(ref -> ref.kind().equals(listed.kind()) && listed.reaches(ref.key()))
            .filter(ref -> intake.mirror().find(ref, Anomaly.Kind.UNREADABLE) != null)
            .map(ObjectRef::key));
  }

  /** As many as hold all that are listed, and one round of deletions. */
  private static <T> Stream<String> within(
      MirrorCommand.Listed listed,
      BiFunction<String, Integer, Page<T>> pages,
      Function<T, String> keyOf) {
    return pages.apply(listed.after(), listed.keys().size() + DELETIONS_AT_A_TIME).items().stream()
        .map(keyOf)
        .takeWhile(listed::reaches);
  }
}
