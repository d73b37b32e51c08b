package dev.shareledger.domain.claim;

import static java.util.Objects.requireNonNull;

import dev.shareledger.domain.device.DeviceId;
import dev.shareledger.domain.share.EndCause;
import dev.shareledger.domain.value.Page;
import dev.shareledger.domain.value.Schedule;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The allocations of one cluster. One that has ended is forgotten as soon as it holds nothing,
 * unless it is kept for its owner to read.
 */
public final class Claims {
  private final Map<Long, Claim> byGrant = new HashMap<>();
  // Keyed "<namespace>/<name>", so that one namespace is one range.
  private final NavigableMap<String, Claim> standing = new TreeMap<>();
  private final NavigableMap<String, NavigableMap<Long, Claim>> ended = new TreeMap<>();
  private final Map<Long, Claim> targets = new HashMap<>();
  private final Map<String, Claim> byShare = new HashMap<>();
  private final Map<String, NavigableMap<Long, Claim>> byNode = new HashMap<>();
  private final Map<DeviceId, NavigableMap<Long, Claim>> holders = new HashMap<>();
  private final NavigableMap<Long, Claim> lingering = new TreeMap<>();
  private final Map<String, Integer> sharesByNode = new HashMap<>();
  private final Usages usage = new Usages();
  private final Footprint footprint = new Footprint();
  private final Schedule<Long> deadlines = new Schedule<>();
  private final Schedule<Long> selfStops = new Schedule<>();
  private int unknownShares;

  public static String key(String namespace, String name) {
    return namespace + "/" + name;
  }

  /** The allocation that a claim's name stands for. */
  public @Nullable Claim find(String namespace, String name) {
    return standing.get(key(namespace, name));
  }

  /**
   * The newest allocation that a claim has had, among those that have ended and are still known.
   */
  public @Nullable Claim findEnded(String namespace, String name) {
    NavigableMap<Long, Claim> all = ended.isEmpty() ? null : ended.get(key(namespace, name));
    return all == null ? null : all.lastEntry().getValue();
  }

  public @Nullable Claim findGrant(long grant) {
    return byGrant.get(grant);
  }

  /** The allocation of a share that has not been freed. */
  public @Nullable Claim findShare(String id) {
    return byShare.get(id);
  }

  /** The allocation that is to take this one's place, if it is being migrated. */
  public @Nullable Claim targetOf(Claim claim) {
    return targets.get(claim.grant());
  }

  public DeviceUsage usageOf(DeviceId device) {
    return usage.of(device);
  }

  /** Oldest first. Admin access holds nothing. */
  public Collection<Claim> holdersOf(DeviceId device) {
    return valuesOf(holders.get(device));
  }

  /** Those with a share that a node's drivers may hold, oldest first. */
  public Collection<Claim> onNode(String node) {
    return valuesOf(byNode.get(node));
  }

  /** How many shares a node's drivers may hold. */
  public int sharesOn(String node) {
    return sharesByNode.getOrDefault(node, 0);
  }

  /**
   * Those that are charged only because a driver has not let go or cannot be heard, oldest first.
   */
  public Collection<Claim> lingering() {
    return valuesOf(lingering);
  }

  public boolean lingers(Claim claim) {
    return lingering.containsKey(claim.grant());
  }

  private static Collection<Claim> valuesOf(@Nullable Map<Long, Claim> claims) {
    return claims == null ? List.of() : Collections.unmodifiableCollection(claims.values());
  }

  public boolean hasShare(String id) {
    return byShare.containsKey(id);
  }

  /** The claims of one namespace, or of all, that follow the key {@code after}. */
  public Page<Claim> page(@Nullable String namespace, String after, int limit) {
    return Page.ofNamespace(namespace, after, limit, standing);
  }

  /** The same for {@link #findEnded}. */
  public Page<Claim> pageEnded(@Nullable String namespace, String after, int limit) {
    Page<NavigableMap<Long, Claim>> page = Page.ofNamespace(namespace, after, limit, ended);
    return new Page<>(
        page.items().stream().map(all -> all.lastEntry().getValue()).toList(), page.last());
  }

  /** Those that stand, by name, and then the others by age. */
  public List<Claim> all() {
    List<Claim> all = new ArrayList<>(standing.values());
    if (all.size() < byGrant.size()) {
      byGrant.values().stream()
          .filter(claim -> !claim.stands())
          .sorted(Comparator.comparingLong(Claim::grant))
          .forEach(all::add);
    }
    return Collections.unmodifiableList(all);
  }

  public int size() {
    return byGrant.size();
  }

  public int unknownShares() {
    return unknownShares;
  }

  public Footprint footprint() {
    return footprint;
  }

  /** Each allocation's next {@link Deadline}, by its grant. */
  public Schedule<Long> deadlines() {
    return deadlines;
  }

  /** Apart from the other deadlines, since they can be halted. */
  public Schedule<Long> selfStops() {
    return selfStops;
  }

  public void add(Claim claim) {
    String key = key(claim.namespace(), claim.name());
    if (claim.stands() && standing.containsKey(key)) {
      throw new IllegalStateException("claim " + key + " is allocated twice");
    }
    file(claim, claim);
  }

  /** Takes an allocation as it was added. */
  public void remove(Claim claim) {
    file(claim, null);
  }

  /** Enters an allocation in every index, or for null takes it out of the same ones. */
  private void file(Claim claim, @Nullable Claim entry) {
    Long grant = claim.grant();
    int sign = entry == null ? -1 : 1;
    set(byGrant, grant, entry);
    fileByName(claim, entry);
    footprint.count(claim.namespace(), sign * Footprint.of(claim));
    List<Share> charged = claim.charged();
    boolean lingers = false;
    for (Share share : charged) {
      set(byShare, share.id(), entry);
      boolean unknown = claim.lifeOf(share).lostAt() != null;
      unknownShares += unknown ? sign : 0;
      if (!share.adminAccess()) {
        lingers |= unknown || claim.course().ending() != null;
        set(holders, share.deviceId(), grant, entry);
        if (entry == null) {
          usage.remove(share.deviceId(), DeviceUsage.of(share));
        } else {
          usage.add(share.deviceId(), DeviceUsage.of(share));
        }
      }
    }
    if (lingers) {
      set(lingering, grant, entry);
    }
    if (claim.node() != null && !charged.isEmpty()) {
      set(byNode, claim.node(), grant, entry);
      sharesByNode.merge(
          claim.node(), sign * charged.size(), (old, more) -> old + more == 0 ? null : old + more);
    }
    Deadline deadline = entry == null ? null : Deadline.of(claim);
    deadlines.set(grant, deadline == null ? null : deadline.at());
    selfStops.set(grant, entry == null ? null : Deadline.ofSelfStop(claim));
  }

  private void fileByName(Claim claim, @Nullable Claim entry) {
    String key = key(claim.namespace(), claim.name());
    Course.Migration migration = claim.course().migration();
    Course.Ending ending = claim.course().ending();
    if (claim.stands()) {
      set(standing, key, entry);
    } else if (migration != null && ending == null) {
      set(targets, migration.replaces(), entry);
    } else if (migration == null && requireNonNull(ending).cause() != EndCause.MIGRATED) {
      set(ended, key, claim.grant(), entry);
    }
  }

  private static <K> void set(Map<K, Claim> index, K key, @Nullable Claim entry) {
    index.compute(key, (unused, old) -> entry);
  }

  private static <K> void set(
      Map<K, NavigableMap<Long, Claim>> index, K key, Long grant, @Nullable Claim entry) {
    index.compute(
        key,
        (unused, old) -> {
          NavigableMap<Long, Claim> claims = old == null ? new TreeMap<>() : old;
          set(claims, grant, entry);
          return claims.isEmpty() ? null : claims;
        });
  }
}
