package dev.shareledger.domain.rollout;

import static java.util.Objects.requireNonNull;

import dev.shareledger.domain.value.Page;
import dev.shareledger.domain.value.Schedule;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The rollouts of one cluster. One that is over is kept until it is deleted. */
public final class Rollouts {
  private final NavigableMap<String, Rollout> byKey = new TreeMap<>();
  private final Map<String, String> byPodUid = new HashMap<>();
  private final Schedule<String> deadlines = new Schedule<>();

  public @Nullable Rollout find(String key) {
    return byKey.get(key);
  }

  /** The one that is not over, and has this pod. */
  public @Nullable Rollout ofPod(String uid) {
    String key = byPodUid.get(uid);
    return key == null ? null : byKey.get(key);
  }

  public Page<Rollout> page(@Nullable String namespace, String after, int limit) {
    return Page.ofNamespace(namespace, after, limit, byKey);
  }

  public List<Rollout> all() {
    return List.copyOf(byKey.values());
  }

  public int size() {
    return byKey.size();
  }

  public Schedule<String> deadlines() {
    return deadlines;
  }

  /** Null forgets it. */
  public void set(String key, @Nullable Rollout rollout) {
    Rollout old = rollout == null ? byKey.remove(key) : byKey.put(key, rollout);
    boolean wasActive = old != null && !old.standing().state().over();
    boolean active = rollout != null && !rollout.standing().state().over();
    if (active != wasActive) {
      requireNonNull(active ? rollout : old)
          .members()
          .forEach(member -> byPodUid.compute(member.uid(), (uid, before) -> active ? key : null));
    }
    deadlines.set(key, rollout == null ? null : rollout.deadline());
  }
}
