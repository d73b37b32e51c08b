package dev.shareledger.domain.cluster;

import static java.util.Objects.requireNonNull;

import dev.shareledger.domain.claim.Earmark;
import dev.shareledger.domain.event.Event;
import dev.shareledger.domain.event.NominationRefused;
import dev.shareledger.domain.event.PodChanged;
import dev.shareledger.domain.event.PodRefused;
import dev.shareledger.domain.event.RolloutChanged;
import dev.shareledger.domain.event.RolloutStarted;
import dev.shareledger.domain.inventory.DisruptionBudget;
import dev.shareledger.domain.inventory.Node;
import dev.shareledger.domain.inventory.PodGroup;
import dev.shareledger.domain.inventory.Stored;
import dev.shareledger.domain.pod.Berth;
import dev.shareledger.domain.pod.GroupHold;
import dev.shareledger.domain.pod.Nomination;
import dev.shareledger.domain.pod.Nominees;
import dev.shareledger.domain.pod.Pod;
import dev.shareledger.domain.rollout.Rollout;
import dev.shareledger.domain.value.Stamp;
import org.jspecify.annotations.Nullable;

/**
 * Applies the events of pods and rollouts, and tells the index, the quotas and the chores what
 * follows.
 */
final class PodBook {
  private final ClusterState state;

  PodBook(ClusterState state) {
    this.state = state;
  }

  void restore(ClusterImage.Workloads image) {
    image.pods().forEach(pod -> file(pod, true));
    image.holds().forEach(hold -> state.pods().setHold(hold.namespace(), hold.use().claim(), hold));
    image.rollouts().forEach(rollout -> state.rollouts().set(rollout.key(), rollout));
  }

  /** Returns false if the event is not one of these. */
  boolean apply(Event event, Stamp stamp) {
    if (event instanceof PodChanged changed) {
      change(changed);
    } else if (event instanceof RolloutStarted started) {
      set(started.rollout().key(), started.rollout());
    } else if (event instanceof RolloutChanged changed) {
      String key = Pod.key(changed.namespace(), changed.name());
      Rollout before = state.rollouts().find(key);
      ClusterState.requireSameUid(event, changed.uid(), before == null ? "none" : before.uid());
      set(
          key,
          changed.standing() == null
              ? null
              : requireNonNull(before)
                  .changed(changed.standing(), changed.members(), stamp.position()));
    } else {
      return event instanceof PodRefused || event instanceof NominationRefused;
    }
    return true;
  }

  private void set(String key, @Nullable Rollout rollout) {
    state.rollouts().set(key, rollout);
    state.podChores().moved(rollout);
  }

  private void change(PodChanged event) {
    Pod after = event.pod();
    Pod before = state.pods().find(after.key());
    boolean gone = event.step() == PodChanged.Step.DELETED;
    if (before != null
        || (event.step() != PodChanged.Step.QUEUED && event.step() != PodChanged.Step.PLACED)) {
      ClusterState.requireSameUid(event, after.uid(), before == null ? "none" : before.uid());
      file(requireNonNull(before), false);
    }
    if (!gone) {
      file(after, true);
    }
    PodChores chores = state.podChores();
    String node = after.node();
    if (node == null && !gone && (event.refusal() == null || after.spec().groupName() != null)) {
      chores.untried(after);
    } else if (node != null
        && event.step() != PodChanged.Step.PLACED
        && !event.charges().isEmpty()) {
      chores.openings().node(node);
    }
    if (event.refusal() != null) {
      chores.refused(after, event.refusal());
      state.pods().queue().setShortOfVolumes(after, VolumeSlots.isCauseOf(event.refusal()));
    }
    if (before != null
        && (gone || after.phase().finished() || !before.charged().equals(after.charged()))) {
      chores.eased(after.namespace());
    }
    if (node != null && (gone || !after.occupies())) {
      state.upkeep().emptied(node);
    }
    if (event.step() == PodChanged.Step.PLACED) {
      placed(after, before != null);
    }
    chores.moved(state.rollouts().ofPod(after));
    if (before != null && before.berth() == null) {
      renominated(before, after);
    }
    if (node != null
        && !after.mounts().isEmpty()
        && (before == null
            || gone
            || before.occupies() != after.occupies()
            || !before.mounts().equals(after.mounts()))) {
      state.volumeBook().useChanged(node);
      // A pod that shares one of them no longer needs a slot for it.
      chores.openings().node(node);
    }
  }

  private void renominated(Pod before, Pod after) {
    Nomination.Room room = Nominees.roomOf(before);
    if (room != null && !room.equals(Nominees.roomOf(after))) {
      // Others of its namespace may have been kept from preempting by what it was to have.
      state.podChores().eased(before.namespace());
      state.podChores().openings().node(requireNonNull(before.nomination()).node());
      room.devices().forEach(part -> state.chores().freed(part.deviceId()));
      if (!room.devices().isEmpty()) {
        // Its devices may now be kept for one that had none.
        state
            .podChores()
            .review(
                state.pods().nominees().on(before.nomination().node()).stream()
                    .filter(other -> Nominees.roomOf(other) == null)
                    .toList());
      }
    }
  }

  private void placed(Pod pod, boolean waited) {
    for (Berth.Use use : requireNonNull(pod.berth()).claims()) {
      if (use.group() != null && pod.occupies()) {
        if (state.pods().holdOn(pod.namespace(), use.claim()) == null) {
          reviewMembers(pod.namespace(), use.group());
        }
        state.pods().setHold(pod.namespace(), use.claim(), new GroupHold(pod.namespace(), use));
      }
    }
    if (state.pods().queue().hasAbove(pod.spec().rank())
        && state.claims().onNode(requireNonNull(pod.node())).stream()
            .anyMatch(claim -> !claim.stands())) {
      // A pod that waits for those shares must not lose the rest of the node meanwhile.
      state.podChores().openings().node(pod.node());
    }
    if (pod.spec().groupName() != null && (!waited || Gangs.isMixed(state, pod))) {
      // Its gang now needs one fewer, and can spare one more as a victim of its own.
      retryMembers(pod.namespace(), pod.spec().groupName());
    }
  }

  private void retryMembers(String namespace, String group) {
    if (state.pods().queue().size() > 0) {
      state.pods().membersOf(namespace, group).stream()
          .filter(member -> member.berth() == null)
          .forEach(state.podChores()::untried);
    }
  }

  /** A group's claim decides which nodes will do for its pods. */
  private void reviewMembers(String namespace, String group) {
    if (state.pods().nominees().size() > 0) {
      state
          .podChores()
          .review(
              state.pods().membersOf(namespace, group).stream()
                  .filter(member -> member.nominated() != null)
                  .toList());
    }
  }

  private void file(Pod pod, boolean present) {
    state.pods().file(pod, present);
    state.budgets().file(pod, present);
    Earmark kept = Nominees.earmarkOf(pod);
    if (kept != null) {
      state.index().earmarkChanged(kept, present);
    }
    if (present) {
      state.accounts().charge(pod.namespace(), QuotaCheck.billOf(pod));
    } else {
      state.accounts().refund(pod.namespace(), QuotaCheck.billOf(pod));
    }
    if (pod.node() != null) {
      state.rooms().changed(pod.node());
    }
  }

  /** Takes each event of a claim, once it is applied. */
  void claimChanged(String namespace, String name) {
    if (state.claims().find(namespace, name) == null) {
      state.podChores().eased(namespace);
      GroupHold hold = state.pods().holdOn(namespace, name);
      if (hold != null) {
        state.pods().setHold(namespace, name, null);
        // They are no longer bound to where it was.
        retryMembers(namespace, requireNonNull(hold.use().group()));
        reviewMembers(namespace, hold.use().group());
      }
    }
    state.podChores().claimChanged(namespace, name);
  }

  void objectChanged(@Nullable Stored<?> before, @Nullable Stored<?> after) {
    if (before != null && before.object() instanceof DisruptionBudget budget) {
      state.budgets().remove(budget);
    }
    if (after != null && after.object() instanceof DisruptionBudget budget) {
      state
          .budgets()
          .add(budget, state.pods().page(budget.namespace(), "", Integer.MAX_VALUE).items());
    }
    if (before != null && before.object() instanceof Node node) {
      state.rooms().count(node, -1);
    }
    if (after != null && after.object() instanceof Node node) {
      state.rooms().count(node, 1);
    }
    if (after == null && requireNonNull(before).object() instanceof PodGroup group) {
      state
          .pods()
          .holdsOf(group.namespace(), group.name())
          .forEach(hold -> state.pods().setHold(group.namespace(), hold.use().claim(), null));
    }
  }
}
