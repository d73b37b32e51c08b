package dev.shareledger.domain.pod;

import static java.util.Objects.requireNonNullElse;

import dev.shareledger.domain.quantity.Quantity;
import dev.shareledger.domain.value.Sorted;
import dev.shareledger.domain.value.Sparse;
import dev.shareledger.domain.value.Stamp;
import dev.shareledger.domain.value.Times;
import dev.shareledger.domain.workload.Affinity;
import dev.shareledger.domain.workload.Container;
import dev.shareledger.domain.workload.PodDraft;
import dev.shareledger.domain.workload.PodSpec;
import dev.shareledger.domain.workload.Sizes;
import dev.shareledger.domain.workload.Sums;
import dev.shareledger.domain.workload.Totals;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A pod as it stands. Events carry it whole.
 *
 * @param desired its sizes, as its spec has them
 * @param created the position of the event that created it, which is its place in the queue
 * @param version the position of the event that last changed it
 * @param observedGeneration the newest that its node has seen; 0 until it reports
 * @param berth null while it waits
 * @param vitals by container
 * @param nomination its newest, which may have ended
 * @param observed null unless it is a mirror's
 */
public record Pod(
    String namespace,
    String name,
    String uid,
    Map<String, String> labels,
    PodSpec spec,
    Sizes desired,
    Instant createdAt,
    long created,
    long version,
    long generation,
    @Sparse long observedGeneration,
    Phase phase,
    @Nullable Berth berth,
    Sizing sizing,
    @Sparse Map<String, Vitals> vitals,
    @Nullable Deletion deletion,
    @Nullable Nomination nomination,
    @Nullable Sighting observed) {

  /**
   * It is to stop.
   *
   * @param cause {@code Deleted}, {@code Drained}, {@code Fenced}, {@code DeviceLost} or {@code
   *     Preempted}
   * @param forced whether it went without its node's word
   */
  public record Deletion(
      String cause,
      @Nullable String detail,
      Instant at,
      long graceSeconds,
      @Sparse boolean forced,
      @Nullable Preemptor by) {}

  /**
   * The pod that has displaced it.
   *
   * @param name null if that is another tenant's
   * @param position of the event that nominated that pod
   */
  public record Preemptor(String uid, @Nullable String name, int priority, long position) {}

  public Pod {
    labels = Sorted.copyOf(labels);
    vitals = Sorted.copyOf(vitals);
  }

  public Pod(
      String namespace,
      String name,
      String uid,
      Map<String, String> labels,
      PodSpec spec,
      Sizes desired,
      Instant createdAt,
      long created,
      long version,
      long generation,
      long observedGeneration,
      Phase phase,
      @Nullable Berth berth,
      Sizing sizing,
      Map<String, Vitals> vitals,
      @Nullable Deletion deletion,
      @Nullable Nomination nomination) {
    this(
        namespace,
        name,
        uid,
        labels,
        spec,
        desired,
        createdAt,
        created,
        version,
        generation,
        observedGeneration,
        phase,
        berth,
        sizing,
        vitals,
        deletion,
        nomination,
        null);
  }

  public static Pod of(PodDraft draft, String uid, Stamp stamp) {
    return new Pod(
        draft.namespace(),
        draft.name(),
        uid,
        draft.labels(),
        draft.spec(),
        draft.sizes(),
        stamp.time(),
        stamp.position(),
        stamp.position(),
        1,
        0,
        Phase.PENDING,
        null,
        Sizing.NONE,
        Map.of(),
        null,
        null);
  }

  public static String key(String namespace, String name) {
    return namespace + "/" + name;
  }

  public String key() {
    return key(namespace, name);
  }

  public @Nullable String node() {
    return berth == null ? null : berth.node();
  }

  /** The nomination that stands, if one does. */
  public @Nullable Nomination nominated() {
    return nomination != null && nomination.stands() ? nomination : null;
  }

  public List<Mount> mounts() {
    return berth == null ? List.of() : berth.mounts();
  }

  /** Whether it is on a node and has not finished, and so is charged there. */
  public boolean occupies() {
    return berth != null && !phase.finished();
  }

  public Sizes allocated() {
    return requireNonNullElse(sizing.allocated(), desired);
  }

  public Sizes actual() {
    return requireNonNullElse(sizing.actual(), allocated());
  }

  /** What its node is to set now. */
  public Sizes assigned() {
    Sizing.Progress progress = sizing.progress();
    return progress == null || progress.meanwhile() == null ? allocated() : progress.meanwhile();
  }

  /**
   * The generation that its node is told. It stays below that of a target which the node has not
   * been given, so that a report at a target's generation shows that the node has seen that target.
   */
  public long assignedGeneration() {
    Sizing.Progress progress = sizing.progress();
    if (progress != null && progress.stage() == Sizing.Stage.HELD_BACK) {
      return progress.generation() - 1;
    }
    return sizing.pending() == null ? generation : sizing.pending().generation() - 1;
  }

  /** The most that its node may have set. */
  public Sizes granted() {
    return Totals.most(spec, Totals.most(spec, allocated(), sizing.actual()), sizing.superseded());
  }

  /** The same, were it given a target too. */
  public Sizes grantedWith(Sizes target) {
    return Totals.most(spec, granted(), target);
  }

  /** The same, or what it waits for. */
  public Sizes charged() {
    Sizing.Pending pending = sizing.pending();
    return pending != null && pending.until() != null ? grantedWith(desired) : granted();
  }

  /** What it would take of its node at these sizes. */
  public Map<String, Quantity> totalAt(Sizes sizes) {
    Map<String, Quantity> total =
        Totals.requests(spec, sizes, berth == null ? Map.of() : berth.throughDevices());
    if (berth != null) {
      berth.extended().forEach(each -> total.remove(each.resourceName()));
    }
    return total;
  }

  public NodeUse use() {
    if (!occupies()) {
      return NodeUse.NONE;
    }
    Map<String, Quantity> held = totalAt(granted());
    return new NodeUse(
        held, sizing.pending() == null ? Map.of() : Sums.minus(totalAt(charged()), held));
  }

  public Vitals vitalsOf(String container) {
    return vitals.getOrDefault(container, Vitals.NONE);
  }

  /** Leaves its claims aside. */
  public boolean containersReady() {
    return phase == Phase.RUNNING
        && deletion == null
        && spec.containers().stream()
            .allMatch(each -> each.role() == Container.Role.INIT || vitalsOf(each.name()).ready());
  }

  /** Roughly the bytes of memory that it takes. The same on every machine, since it decides. */
  public long footprint() {
    long bytes =
        1_024
            + (spec.affinity().equals(Affinity.ANY) ? 0 : spec.affinity().toString().length())
            + 512L * (spec.claims().size() + spec.volumes().size());
    for (Map.Entry<String, String> label : labels.entrySet()) {
      bytes += 64 + label.getKey().length() + label.getValue().length();
    }
    for (Container container : spec.containers()) {
      bytes += 256 + 192L * container.claims().size();
      for (String resource : desired.of(container.name()).requests().keySet()) {
        bytes += 2L * (48 + resource.length());
      }
    }
    return bytes;
  }

  /** OOM kills and unexpected restarts, which only ever rise. */
  public long mishaps() {
    return vitals.values().stream()
        .mapToLong(each -> each.oomKills() + each.unexpectedRestarts())
        .sum();
  }

  /** When something happens to it if nobody acts; null for never. */
  public @Nullable Instant deadline() {
    Sizing.Proposal proposal = sizing.proposal();
    Instant first = proposal == null ? null : Times.earlier(proposal.opensAt(), proposal.until());
    first =
        Times.earlier(
            first, nomination == null || !nomination.stands() ? null : nomination.until());
    first = Times.earlier(first, sizing.pending() == null ? null : sizing.pending().until());
    return Times.earlier(first, sizing.progress() == null ? null : sizing.progress().until());
  }

  public Pod edit(Consumer<Editor> change) {
    Editor editor = new Editor(this);
    change.accept(editor);
    return editor.pod();
  }

  /** A copy whose fields can be set, with all three sizes spelt out. */
  public static final class Editor {
    public Map<String, String> labels;
    public PodSpec spec;
    public @Nullable Sighting observed;
    public Sizes desired;
    public Sizes allocated;
    public Sizes actual;
    public @Nullable Sizes superseded;
    public @Nullable Sizes saved;
    public Sizing.@Nullable Proposal proposal;
    public Sizing.@Nullable Pending pending;
    public Sizing.@Nullable Progress progress;
    public Sizing.@Nullable Failure failure;
    public long version;
    public long generation;
    public long observedGeneration;
    public Phase phase;
    public @Nullable Berth berth;
    public final Map<String, Vitals> vitals;
    public @Nullable Deletion deletion;
    public @Nullable Nomination nomination;
    private final Pod old;

    private Editor(Pod pod) {
      old = pod;
      labels = pod.labels;
      spec = pod.spec;
      observed = pod.observed;
      desired = pod.desired;
      allocated = pod.allocated();
      actual = pod.actual();
      superseded = pod.sizing.superseded();
      saved = pod.sizing.saved();
      proposal = pod.sizing.proposal();
      pending = pod.sizing.pending();
      progress = pod.sizing.progress();
      failure = pod.sizing.failure();
      version = pod.version;
      generation = pod.generation;
      observedGeneration = pod.observedGeneration;
      phase = pod.phase;
      berth = pod.berth;
      vitals = new HashMap<>(pod.vitals);
      deletion = pod.deletion;
      nomination = pod.nomination;
    }

    /** Gives up whatever has not been granted. */
    public void dropWishes() {
      desired = allocated;
      proposal = null;
      pending = null;
    }

    private Pod pod() {
      Sizing sizing =
          new Sizing(
              allocated.equals(desired) ? null : allocated,
              actual.equals(allocated) ? null : actual,
              superseded,
              saved,
              proposal,
              pending,
              progress,
              failure);
      return new Pod(
          old.namespace,
          old.name,
          old.uid,
          labels,
          spec,
          desired,
          old.createdAt,
          old.created,
          version,
          generation,
          observedGeneration,
          phase,
          berth,
          sizing,
          vitals,
          deletion,
          nomination,
          observed);
    }
  }
}
