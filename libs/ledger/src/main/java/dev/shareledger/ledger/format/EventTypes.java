package dev.shareledger.ledger.format;

import dev.shareledger.domain.event.AllocationEnded;
import dev.shareledger.domain.event.AnomalyChanged;
import dev.shareledger.domain.event.AttachmentChanged;
import dev.shareledger.domain.event.ClaimApplied;
import dev.shareledger.domain.event.ClaimEarmarked;
import dev.shareledger.domain.event.ClaimQueued;
import dev.shareledger.domain.event.ClaimRefused;
import dev.shareledger.domain.event.ClaimRenewed;
import dev.shareledger.domain.event.ClaimReserved;
import dev.shareledger.domain.event.ClaimWithdrawn;
import dev.shareledger.domain.event.ClusterConfigured;
import dev.shareledger.domain.event.ClusterCreated;
import dev.shareledger.domain.event.DeletionRefused;
import dev.shareledger.domain.event.Event;
import dev.shareledger.domain.event.EvictionSet;
import dev.shareledger.domain.event.FeedChanged;
import dev.shareledger.domain.event.GrantsFrozen;
import dev.shareledger.domain.event.GrantsThawed;
import dev.shareledger.domain.event.NodeChanged;
import dev.shareledger.domain.event.NominationRefused;
import dev.shareledger.domain.event.ObjectApplied;
import dev.shareledger.domain.event.ObjectDeleted;
import dev.shareledger.domain.event.OperatorActed;
import dev.shareledger.domain.event.OriginChanged;
import dev.shareledger.domain.event.OrphanReported;
import dev.shareledger.domain.event.PodChanged;
import dev.shareledger.domain.event.PodRefused;
import dev.shareledger.domain.event.ReclaimingSet;
import dev.shareledger.domain.event.ResizeRefused;
import dev.shareledger.domain.event.RolloutChanged;
import dev.shareledger.domain.event.RolloutStarted;
import dev.shareledger.domain.event.ShareAllocated;
import dev.shareledger.domain.event.ShareChanged;
import dev.shareledger.domain.event.ShareReleased;
import dev.shareledger.domain.event.VolumeLimitChanged;
import dev.shareledger.domain.inventory.Kind;
import dev.shareledger.domain.share.Step;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.ObjectReader;

/** The CloudEvents {@code type} of each event, at the version that is written today. */
public final class EventTypes {
  public static final String PREFIX = "dev.shareledger.";

  private static final Pattern VERSION = Pattern.compile("\\.v\\d+$");
  private static final Map<Class<?>, String> BY_CLASS =
      Map.ofEntries(
          type(ClusterCreated.class, "cluster.created.v1"),
          type(ClusterConfigured.class, "cluster.configured.v1"),
          type(ShareAllocated.class, "share.allocated.v1"),
          type(ShareReleased.class, "share.released.v1"),
          type(ClaimRefused.class, "claim.refused.v1"),
          type(ClaimApplied.class, "claim.applied.v1"),
          type(ClaimQueued.class, "claim.queued.v1"),
          type(ClaimEarmarked.class, "claim.earmarked.v1"),
          type(ClaimWithdrawn.class, "claim.withdrawn.v1"),
          type(DeletionRefused.class, "deletion.refused.v1"),
          type(GrantsFrozen.class, "grants.frozen.v1"),
          type(GrantsThawed.class, "grants.thawed.v1"),
          type(OperatorActed.class, "operator.acted.v1"),
          type(OriginChanged.class, "origin.changed.v1"),
          type(AllocationEnded.class, "allocation.ended.v1"),
          type(ClaimReserved.class, "claim.reserved.v1"),
          type(ClaimRenewed.class, "claim.renewed.v1"),
          type(PodRefused.class, "pod.refused.v1"),
          type(NominationRefused.class, "pod.nomination.refused.v1"),
          type(RolloutStarted.class, "rollout.started.v1"),
          type(RolloutChanged.class, "rollout.changed.v1"),
          type(ResizeRefused.class, "resize.refused.v1"));
  private static final Map<String, ObjectReader> READERS = readers();

  private EventTypes() {}

  private static Map.Entry<Class<?>, String> type(Class<?> record, String name) {
    return Map.entry(record, PREFIX + name);
  }

  private static Map<String, ObjectReader> readers() {
    Map<String, ObjectReader> readers = new TreeMap<>();
    BY_CLASS.forEach((record, type) -> readers.put(type, LedgerJson.MAPPER.readerFor(record)));
    for (Kind kind : Kind.values()) {
      readers.put(
          ofObject(kind, "applied"),
          LedgerJson.MAPPER.readerFor(LedgerJson.around(ObjectApplied.class, kind)));
      readers.put(
          ofObject(kind, "deleted"),
          LedgerJson.MAPPER.readerFor(LedgerJson.around(ObjectDeleted.class, kind)));
    }
    BiConsumer<Class<?>, String> add =
        (record, name) -> readers.put(named(name), LedgerJson.MAPPER.readerFor(record));
    Stream.of(Step.values()).forEach(step -> add.accept(ShareChanged.class, "share." + step));
    Stream.of(NodeChanged.Step.values())
        .forEach(step -> add.accept(NodeChanged.class, "node." + step));
    Stream.of(PodChanged.Step.values())
        .forEach(step -> add.accept(PodChanged.class, "pod." + step));
    Stream.of(VolumeLimitChanged.Step.values())
        .forEach(step -> add.accept(VolumeLimitChanged.class, "volumelimit." + step));
    Stream.of(AttachmentChanged.Step.values())
        .forEach(step -> add.accept(AttachmentChanged.class, "attachment." + step));
    Stream.of(FeedChanged.Step.values())
        .forEach(step -> add.accept(FeedChanged.class, step.toString()));
    for (boolean on : List.of(true, false)) {
      add.accept(AnomalyChanged.class, ofAnomaly(on));
      add.accept(EvictionSet.class, ofEviction(on));
      add.accept(OrphanReported.class, ofOrphan(on));
      add.accept(ReclaimingSet.class, ofReclaiming(on));
    }
    return Collections.unmodifiableMap(readers);
  }

  public static String of(Event event) {
    if (event instanceof ObjectApplied<?> applied) {
      return ofObject(applied.object().kind(), "applied");
    }
    if (event instanceof ObjectDeleted<?> deleted) {
      return ofObject(deleted.object().kind(), "deleted");
    }
    String type = BY_CLASS.get(event.getClass());
    return type != null ? type : named(nameOf(event));
  }

  /** For the records that stand for several types. */
  private static String nameOf(Event event) {
    if (event instanceof ShareChanged changed) {
      return "share." + changed.step();
    } else if (event instanceof NodeChanged changed) {
      return "node." + changed.step();
    } else if (event instanceof PodChanged changed) {
      return "pod." + changed.step();
    } else if (event instanceof VolumeLimitChanged changed) {
      return "volumelimit." + changed.step();
    } else if (event instanceof AttachmentChanged changed) {
      return "attachment." + changed.step();
    } else if (event instanceof EvictionSet set) {
      return ofEviction(set.eviction() != null);
    } else if (event instanceof OrphanReported orphan) {
      return ofOrphan(orphan.present());
    } else if (event instanceof FeedChanged changed) {
      return changed.step().toString();
    } else if (event instanceof AnomalyChanged changed) {
      return ofAnomaly(changed.present());
    }
    return ofReclaiming(((ReclaimingSet) event).halted());
  }

  private static String ofEviction(boolean scheduled) {
    return scheduled ? "eviction.scheduled" : "eviction.cancelled";
  }

  private static String ofOrphan(boolean present) {
    return present ? "orphan.reported" : "orphan.cleared";
  }

  private static String ofAnomaly(boolean present) {
    return present ? "anomaly.found" : "anomaly.cleared";
  }

  private static String ofReclaiming(boolean halted) {
    return halted ? "reclaiming.halted" : "reclaiming.resumed";
  }

  private static String named(String name) {
    return PREFIX + name + ".v1";
  }

  private static String ofObject(Kind kind, String verb) {
    return named(kind.toString().toLowerCase(Locale.ROOT) + "." + verb);
  }

  public static Set<String> current() {
    return READERS.keySet();
  }

  /** A type without its prefix and version, such as {@code share.allocated}. */
  public static String shortName(String type) {
    return VERSION
        .matcher(type.startsWith(PREFIX) ? type.substring(PREFIX.length()) : type)
        .replaceFirst("");
  }

  static @Nullable ObjectReader readerOf(String type) {
    return READERS.get(type);
  }
}
