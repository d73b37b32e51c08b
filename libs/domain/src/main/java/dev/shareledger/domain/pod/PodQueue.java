package dev.shareledger.domain.pod;

import static java.util.Objects.requireNonNull;

import dev.shareledger.domain.quantity.Quantity;
import dev.shareledger.domain.workload.PodClaim;
import dev.shareledger.domain.workload.PodSpec;
import dev.shareledger.domain.workload.PodVolume;
import dev.shareledger.domain.workload.Resources;
import dev.shareledger.domain.workload.Sizes;
import dev.shareledger.domain.workload.Sums;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The pods that wait, in lines of those that are alike. While a line's first does not fit, no other
 * is tried.
 */
public final class PodQueue {
  /** Higher priority first, and then older. */
  public static final Comparator<Pod> ORDER =
      Comparator.comparingInt((Pod pod) -> pod.spec().rank())
          .reversed()
          .thenComparingLong(Pod::created);

  /** The resources by which lines and nodes are ruled out without being tried. */
  public static final List<String> SIFTED =
      List.of(Resources.CPU, Resources.MEMORY, Resources.PODS);

  /**
   * All that decides whether a pod fits.
   *
   * @param nominee the name of a pod that has a nomination, which makes it one of a kind
   */
  public record Shape(String namespace, PodSpec spec, Sizes sizes, @Nullable String nominee) {
    public static Shape of(Pod pod) {
      return new Shape(
          pod.namespace(), pod.spec(), pod.desired(), pod.nominated() == null ? null : pod.name());
    }
  }

  /**
   * Pods of one shape, oldest first.
   *
   * @param requests what each takes of a node
   */
  public record Line(Map<String, Quantity> requests, NavigableSet<Pod> pods) {}

  private final Map<Shape, Line> lines = new HashMap<>();
  private final NavigableMap<Pod, Line> byFirst = new TreeMap<>(ORDER);

  private final Map<String, Set<Shape>> byClaim = new HashMap<>();
  // For each sifted resource, how many lines ask for each amount.
  private final Map<String, NavigableMap<Quantity, Integer>> amounts = new HashMap<>();
  // For a metric alone. A state that has been loaded finds it out again as it tries its lines.
  private final Set<Shape> shortOfVolumes = new HashSet<>();
  private int size;

  PodQueue() {}

  public int size() {
    return size;
  }

  /** Whether a pod of a higher priority than this waits. */
  public boolean hasAbove(int rank) {
    return size > 0 && byFirst.firstKey().spec().rank() > rank;
  }

  /** In the order of their first pods. */
  public Collection<Line> lines() {
    return Collections.unmodifiableCollection(byFirst.values());
  }

  public @Nullable Line lineOf(Pod pod) {
    return lines.get(Shape.of(pod));
  }

  /** No line asks for less than this of any sifted resource. */
  public Map<String, Quantity> least() {
    Map<String, Quantity> least = new HashMap<>();
    if (size > 0) {
      amounts.forEach((resource, counts) -> least.put(resource, counts.firstKey()));
    }
    return least;
  }

  /** Null if none of this shape waits. */
  public @Nullable Pod firstOf(Shape shape) {
    Line line = lines.get(shape);
    return line == null ? null : line.pods().first();
  }

  /** The shapes of the waiting pods that name this claim, of devices or of a volume. */
  public Set<Shape> wanting(String namespace, String claim) {
    return size == 0
        ? Set.of()
        : Collections.unmodifiableSet(byClaim.getOrDefault(Pod.key(namespace, claim), Set.of()));
  }

  /** Notes whether it was volumes that last kept a pod's line out. */
  public void setShortOfVolumes(Pod pod, boolean isShort) {
    Shape shape = Shape.of(pod);
    if (isShort && lines.containsKey(shape)) {
      shortOfVolumes.add(shape);
    } else {
      shortOfVolumes.remove(shape);
    }
  }

  public int shortOfVolumes() {
    return shortOfVolumes.stream()
        .mapToInt(shape -> requireNonNull(lines.get(shape)).pods().size())
        .sum();
  }

  void file(Pod pod, boolean present) {
    Shape shape = Shape.of(pod);
    Line line =
        lines.computeIfAbsent(
            shape, unused -> new Line(pod.totalAt(pod.desired()), new TreeSet<>(ORDER)));
    if (line.pods().isEmpty()) {
      countAmounts(line, 1);
    } else {
      byFirst.remove(line.pods().first());
    }
    if (present) {
      line.pods().add(pod);
    } else {
      line.pods().remove(pod);
    }
    if (line.pods().isEmpty()) {
      lines.remove(shape);
      countAmounts(line, -1);
    } else {
      byFirst.put(line.pods().first(), line);
    }
    size += present ? 1 : -1;
    if (line.pods().isEmpty()) {
      shortOfVolumes.remove(shape);
    }
    Stream.concat(
            pod.spec().claims().stream().map(PodClaim::claimName),
            pod.spec().volumes().stream().map(PodVolume::claimName))
        .filter(Objects::nonNull)
        .forEach(claim -> want(Pod.key(pod.namespace(), claim), shape, !line.pods().isEmpty()));
  }

  private void countAmounts(Line line, int change) {
    for (String resource : SIFTED) {
      amounts
          .computeIfAbsent(resource, unused -> new TreeMap<>())
          .merge(
              Sums.of(line.requests(), resource),
              change,
              (old, more) -> old + more == 0 ? null : old + more);
    }
  }

  private void want(String claim, Shape shape, boolean wanted) {
    Set<Shape> shapes = byClaim.computeIfAbsent(claim, unused -> new HashSet<>());
    if (wanted) {
      shapes.add(shape);
    } else {
      shapes.remove(shape);
    }
    if (shapes.isEmpty()) {
      byClaim.remove(claim);
    }
  }
}
