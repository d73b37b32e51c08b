package dev.shareledger.domain.rollout;

import static java.util.Objects.requireNonNull;

import dev.shareledger.domain.pod.Pod;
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
  private final Map<String, String> byPod = new HashMap<>();
  private final Schedule<String> deadlines = new Schedule<>();

  public @Nullable Rollout find(String key) {
    return byKey.get(key);
  }

  /** The one that is not over, and has this pod. */
  public @Nullable Rollout ofPod(Pod pod) {
    String key =
        byPod.isEmpty() ? null : byPod.get(identity(pod.namespace(), pod.name(), pod.uid()));
    return key == null ? null : byKey.get(key);
  }

  /** A pod's author may choose its UID, so that alone does not tell pods apart. */
  private static String identity(String namespace, String pod, String uid) {
    return Pod.key(namespace, pod) + "/" + uid;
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
      Rollout changed = requireNonNull(active ? rollout : old);
      changed
          .members()
          .forEach(
              member ->
                  byPod.compute(
                      identity(changed.namespace(), member.pod(), member.uid()),
                      (unused, before) -> active ? key : null));
    }
    deadlines.set(key, rollout == null ? null : rollout.deadline());
  }
}
