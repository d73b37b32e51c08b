package dev.shareledger.domain.volume;

import static java.util.Objects.requireNonNull;

import dev.shareledger.domain.value.Page;
import dev.shareledger.domain.value.Schedule;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The volume limits and attachments of one cluster. */
public final class Volumes {
  private final NavigableMap<String, VolumeLimit> limits = new TreeMap<>();
  // By their limit's key, and then by handle.
  private final Map<String, SortedMap<String, Attachment>> attachments = new HashMap<>();
  private final Schedule<String> freshness = new Schedule<>();
  private int attached;

  public @Nullable VolumeLimit find(String node, String driver) {
    return limits.isEmpty() ? null : limits.get(VolumeLimit.key(node, driver));
  }

  public VolumeLimit require(String key) {
    return requireNonNull(limits.get(key), key);
  }

  /** The limits of one node, or of all, that follow the key {@code after}. */
  public Page<VolumeLimit> page(@Nullable String node, String after, int limit) {
    return Page.ofNamespace(node, after, limit, limits);
  }

  public List<VolumeLimit> on(String node) {
    return limits.isEmpty() ? List.of() : page(node, "", Integer.MAX_VALUE).items();
  }

  public List<VolumeLimit> all() {
    return List.copyOf(limits.values());
  }

  /** By handle. */
  public Map<String, Attachment> attachmentsOf(VolumeLimit limit) {
    SortedMap<String, Attachment> found = attachments.get(limit.key());
    return found == null ? Map.of() : Collections.unmodifiableMap(found);
  }

  public List<Attachment> attachments() {
    return limits.values().stream()
        .flatMap(limit -> attachmentsOf(limit).values().stream())
        .toList();
  }

  public int attached() {
    return attached;
  }

  /** When each limit that can expire was last fresh, by its key. */
  public Schedule<String> freshness() {
    return freshness;
  }

  public void set(VolumeLimit limit, boolean present) {
    limits.compute(limit.key(), (unused, old) -> present ? limit : null);
    freshness.set(limit.key(), present && limit.canExpire() ? limit.freshAt() : null);
  }

  public void set(Attachment attachment, boolean present) {
    attachments.compute(
        VolumeLimit.key(attachment.node(), attachment.driver()),
        (unused, old) -> {
          SortedMap<String, Attachment> all = old == null ? new TreeMap<>() : old;
          attached -= all.size();
          all.compute(attachment.handle(), (handle, before) -> present ? attachment : null);
          attached += all.size();
          return all.isEmpty() ? null : all;
        });
  }
}
