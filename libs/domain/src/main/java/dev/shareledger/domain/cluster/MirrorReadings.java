package dev.shareledger.domain.cluster;

import dev.shareledger.domain.command.Context;
import dev.shareledger.domain.device.SelectorEngine;
import dev.shareledger.domain.inventory.Kind;
import dev.shareledger.domain.mirror.Feed;
import dev.shareledger.domain.mirror.ObjectRef;
import dev.shareledger.domain.pod.Pod;
import dev.shareledger.domain.pod.Sighting;
import dev.shareledger.domain.workload.PodSpec;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a mirror can add to the reading of a pod or a claim, or to a dry run. */
public final class MirrorReadings {
  /**
   * How far an explanation can be trusted.
   *
   * @param fitsOn a node that would take a waiting pod, as far as the ledger can judge
   * @param unjudged what Kubernetes may go by, and the ledger does not
   */
  public record Caveat(@Nullable String fitsOn, List<String> unjudged) {
    public static final Caveat NONE = new Caveat(null, List.of());
  }

  private static final Set<String> OF_CLAIMS =
      Set.of("Node", "DeviceClass", "ResourceSlice", "DeviceTaintRule", ObjectRef.CLAIM);

  private MirrorReadings() {}

  /** For a claim that holds nothing. */
  public static Caveat ofClaim(ClusterState state) {
    return state.mirrors()
        ? new Caveat(null, ofFeed(state, OF_CLAIMS::contains).toList())
        : Caveat.NONE;
  }

  /** For a pod of the cluster. */
  public static Caveat ofPod(ClusterState state, Pod pod, SelectorEngine selectors) {
    Sighting sighting = pod.observed();
    if (sighting == null || pod.berth() != null) {
      return Caveat.NONE;
    }
    Context context = new Context(Instant.EPOCH, () -> "", selectors);
    try (PodPlacer placer = new PodPlacer(new Script(state, context), context)) {
      Pod placed = placer.place(pod, null, false).placed();
      return new Caveat(
          placed == null ? null : placed.node(),
          ofDraft(state, pod.spec(), sighting.unjudged()).unjudged());
    }
  }

  /** Takes the pod's own fields that are not modelled. */
  public static Caveat ofDraft(ClusterState state, PodSpec spec, List<String> fields) {
    List<String> all = new ArrayList<>(fields);
    if (state.mirrorBook().repelling() > 0) {
      all.add("the required anti-affinity of other pods");
    }
    if (!spec.volumes().isEmpty()) {
      all.add("storage capacity, and volumes that are attached for no pod");
    }
    boolean ofGroups = spec.groupName() != null;
    ofFeed(state, kind -> ofGroups || !kind.equals(Kind.POD_GROUP.toString())).forEach(all::add);
    return new Caveat(null, all);
  }

  private static Stream<String> ofFeed(ClusterState state, Predicate<String> matters) {
    Feed feed = state.mirrorBook().mirror().feed();
    if (feed == null) {
      return Stream.empty();
    }
    return Stream.of(
            Stream.ofNullable(feed.gap())
                .map(
                    gap ->
                        "whatever has changed since " + gap.from().truncatedTo(ChronoUnit.SECONDS)),
            feed.unknownFields().stream()
                .filter(field -> matters.test(field.substring(0, field.indexOf(' ')))),
            feed.source().missing().stream()
                .filter(matters)
                .map(kind -> "any " + kind + ", as that kind is not mirrored"))
        .flatMap(Function.identity());
  }
}
