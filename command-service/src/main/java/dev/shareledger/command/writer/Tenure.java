package dev.shareledger.command.writer;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.shareledger.command.aggregate.LiveCluster;
import dev.shareledger.domain.cluster.ClusterImage;
import dev.shareledger.domain.cluster.ClusterState;
import dev.shareledger.domain.cluster.Decider;
import dev.shareledger.domain.command.Command;
import dev.shareledger.domain.command.Decision;
import dev.shareledger.domain.command.Outcome;
import dev.shareledger.domain.command.PodCommand;
import dev.shareledger.domain.value.FieldError;
import dev.shareledger.ledger.format.Attribution;
import dev.shareledger.ledger.format.CommandEnd;
import dev.shareledger.ledger.format.Envelope;
import dev.shareledger.ledger.format.EventData;
import dev.shareledger.ledger.format.EventWriter;
import dev.shareledger.ledger.format.Snapshot;
import dev.shareledger.ledger.tree.Hash;
import dev.shareledger.ledger.tree.TreeHead;
import dev.shareledger.store.log.Answer;
import dev.shareledger.store.log.Batch;
import dev.shareledger.store.log.ClusterHead;
import dev.shareledger.store.log.IdempotencyKeys;
import dev.shareledger.store.log.Lease;
import dev.shareledger.web.problem.Problem;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A cluster in memory under one lease: from a load until anything goes wrong. Used on the writer's
 * turn only.
 */
final class Tenure {
  private static final Logger LOG = LoggerFactory.getLogger(Tenure.class);
  private static final long TURN_NANOS = Duration.ofMillis(25).toNanos();

  private final Workshop shop;
  private final Lease lease;
  private final Budgets budgets;
  private final LiveCluster cluster;
  private final GroupCommit commits;
  private final Chores chores;
  private final QueueMeter queue;
  private final ShareMeter shares;
  private final PodMeter pods;
  private final VolumeMeter volumes;
  private final Deafness deafness;
  private @Nullable Instant dueAt;
  private long sinceSnapshot;
  private CompletableFuture<?> snapshotting = CompletableFuture.completedFuture(null);

  Tenure(Workshop shop, Lease lease, Chores.Break pause, Budgets budgets) {
    this.budgets = budgets;
    Loader.Loaded loaded = Loader.load(shop.storage(), lease.head());
    this.shop = shop;
    this.lease = lease;
    this.cluster = loaded.cluster();
    this.commits = new GroupCommit(shop, lease);
    this.chores = new Chores(shop, pause, cluster, this::recordChore);
    this.queue = new QueueMeter(shop.metrics(), cluster.state().pending());
    this.shares = new ShareMeter(shop.metrics().shares(), cluster.state());
    this.pods = new PodMeter(shop.metrics().pods(), cluster.state().pods());
    this.volumes = new VolumeMeter(shop.metrics().volumes(), cluster.state());
    this.deafness = new Deafness(List.of(shop.outages(), commits.stalls()), shop.now());
    this.dueAt = lease.dueAt();
    this.sinceSnapshot = loaded.replayed();
  }

  /** Any thread may ask. */
  int waitingClaims() {
    return queue.waiting();
  }

  int waitingPods() {
    return pods.waiting();
  }

  VolumeMeter volumes() {
    return volumes;
  }

  ShareMeter.Levels levels() {
    return shares.levels();
  }

  /** When it needs a turn even if no task waits; null for never. */
  @Nullable Instant dueAt() {
    return dueAt;
  }

  /** Whether it needs another turn even if no task waits. */
  boolean hasChores() {
    return chores.areBehind() && !commits.hasFailed();
  }

  GroupCommit commits() {
    return commits;
  }

  /** What must be looked up, under this lease, before the tasks can run. */
  List<IdempotencyKeys.Key> keysOf(List<Task> tasks) {
    return tasks.stream().map(this::keyOf).filter(Objects::nonNull).toList();
  }

  private IdempotencyKeys.@Nullable Key keyOf(Task task) {
    Hash hash = task instanceof Task.Write write ? write.key() : null;
    return hash == null ? null : new IdempotencyKeys.Key(lease.cluster().id(), hash);
  }

  /**
   * Returns the tasks that there was no time for, so that slow ones cannot hold up other tenants.
   * No task runs while a chore is left, so room goes to the claims that wait for it first.
   */
  List<Task> run(
      List<Task> tasks, Map<IdempotencyKeys.Key, IdempotencyKeys.Use> used, Instant askedAt) {
    if (!chores.areBehind()) {
      deafness.turnAskedAt(askedAt);
    }
    long end = shop.nanoTime() + TURN_NANOS;
    int done = 0;
    while (doChores(end) && done < tasks.size() && (done == 0 || shop.nanoTime() - end < 0)) {
      Task task = tasks.get(done++);
      if (commits.hasFailed()) {
        task.result().completeExceptionally(dropped());
      } else {
        runOne(task, used);
      }
    }
    snapshotIfDue();
    commits.flush();
    return tasks.subList(done, tasks.size());
  }

  /** Returns whether a task may follow. */
  private boolean doChores(long endNanos) {
    try {
      if (commits.hasFailed()) {
        return true;
      }
      Instant now = shop.now();
      cluster.state().excuse(deafness.take(now));
      if (!chores.run(endNanos)) {
        return false;
      }
      Instant deadline = chores.dueAt();
      // Every heartbeat puts the deadline off. Waking too early costs less than writing that down.
      boolean putOff =
          deadline != null && dueAt != null && dueAt.isAfter(now) && deadline.isAfter(dueAt);
      if (!putOff && !Objects.equals(deadline, dueAt)) {
        dueAt = deadline;
        commits.add(batch -> batch.schedule(deadline), new CompletableFuture<>(), () -> {});
      }
    } catch (RuntimeException | Error e) {
      LOG.error(
          "Cannot serve the queue or meet the deadlines of cluster {}; other commands go on, and it is tried again in {} s",
          lease.cluster().name(),
          Chores.BREAK.toSeconds(),
          e);
      commits.abandon(dropped());
    }
    return true;
  }

  private void recordChore(Command chore, LiveCluster.Handled handled) {
    if (handled.events().isEmpty()) {
      volumes.countWaiting();
      return;
    }
    CommandEnd end = new CommandEnd(null, Hash.of(shop.newId().getBytes(UTF_8)));
    commit(
        handled.events(),
        batch -> append(batch, Attribution.LEDGER, end, handled.events()),
        new CompletableFuture<>(),
        () -> shop.metrics().answered(chore, WriterMetrics.nameOf(handled.outcome())));
  }

  private void commit(
      List<LiveCluster.NewEvent> events,
      Consumer<Batch> content,
      CompletableFuture<?> result,
      Runnable onDurable) {
    sinceSnapshot += events.size();
    List<Runnable> counts = queue.note(events);
    shares.note(events, counts);
    pods.note(events, counts);
    volumes.note(events, counts);
    // The batch may leave before the chores that follow have joined it.
    Instant due = events.isEmpty() ? dueAt : cluster.state().dueAfterChange();
    dueAt = due;
    commits.add(
        content.andThen(batch -> batch.schedule(due)),
        result,
        () -> {
          counts.forEach(Runnable::run);
          shop.doorbells().ring(lease.cluster().name(), events);
          onDurable.run();
        });
  }

  private void runOne(Task task, Map<IdempotencyKeys.Key, IdempotencyKeys.Use> used) {
    try {
      if (task instanceof Task.Write write) {
        IdempotencyKeys.Key key = keyOf(write);
        IdempotencyKeys.Use first = key == null ? null : used.get(key);
        if (first == null) {
          decide(write);
        } else {
          repeat(write, first);
        }
      } else {
        read((Task.Read<?>) task);
      }
    } catch (EventData.TooLargeException e) {
      task.result().completeExceptionally(Problem.tooLarge(String.valueOf(e.getMessage())));
    } catch (RuntimeException | Error e) {
      // The state may be half changed.
      commits.abandon(dropped());
      task.result().completeExceptionally(e);
    }
  }

  static Problem dropped() {
    return Problem.unavailable("The cluster is being loaded again. Try again with the same key.");
  }

  private <T> void read(Task.Read<T> read) {
    ClusterState state = cluster.state();
    if (state.info() == null) {
      read.result().completeExceptionally(Problem.noCluster(lease.cluster().name()));
      return;
    }
    ClusterWriter.Reading<T> reading =
        new ClusterWriter.Reading<>(read.reader().apply(state), state.position());
    commits.add(batch -> {}, read.result(), () -> read.result().complete(reading));
  }

  private void repeat(Task.Write write, IdempotencyKeys.Use first) {
    if (first.request().equals(write.submission().hashes().requestHash())) {
      shop.metrics().answered(write.submission().command(), "Replayed");
      write.result().complete(new Submission.Receipt(first.answer(), true));
    } else {
      String detail =
          "was first used for another request; the method, path, parameters, If-Match and body must be the same";
      write
          .result()
          .completeExceptionally(
              new Problem(
                  422,
                  "IdempotencyKeyReused",
                  "The Idempotency-Key " + detail + ".",
                  List.of(new FieldError("Idempotency-Key", detail))));
    }
  }

  private void decide(Task.Write write) {
    Submission submission = write.submission();
    long start = shop.nanoTime();
    LiveCluster.Handled handled =
        submission.dryRun()
            ? rehearse(submission.command())
            : cluster.handle(submission.command(), shop.newContext());
    long took = shop.nanoTime() - start;
    shop.metrics().decided(submission.command(), took);
    budgets.charge(submission, handled.outcome() instanceof Outcome.Refused, took);
    Answer answer = submission.wording().of(handled.outcome(), cluster.state().position());
    // These record nothing, so the key is still free for the corrected or later request.
    boolean unheard =
        handled.outcome() instanceof Outcome.Invalid
            || handled.outcome() instanceof Outcome.Unconditional
            || handled.outcome() instanceof Outcome.TooSoon;
    Hash key = unheard ? null : write.key();
    if (handled.outcome() instanceof Outcome.Stale
        && submission.command() instanceof PodCommand.Nominate lost
        && !submission.dryRun()) {
      pods.outrun(lost);
    }
    String outcome = submission.dryRun() ? "DryRun" : WriterMetrics.nameOf(handled.outcome());
    commit(
        handled.events(),
        batch -> {
          append(batch, submission.attribution(), submission.hashes(), handled.events());
          if (key != null) {
            batch.addKey(key, submission.hashes().requestHash(), answer);
          }
        },
        write.result(),
        () -> {
          shop.metrics().answered(submission.command(), outcome);
          if (handled.outcome() instanceof Outcome.Refused refused && !submission.dryRun()) {
            shop.metrics().shares().refused(refused.refusal());
          }
          write.result().complete(new Submission.Receipt(answer, false));
        });
  }

  private LiveCluster.Handled rehearse(Command command) {
    Decision decision = Decider.rehearse(cluster.state(), command, shop.newContext());
    // What would be too large to record fails its dry run too.
    decision.events().forEach(EventData::of);
    return new LiveCluster.Handled(decision.outcome(), List.of());
  }

  private void append(
      Batch batch, Attribution who, CommandEnd end, List<LiveCluster.NewEvent> events) {
    ClusterHead head = lease.cluster();
    String commandId = shop.newId();
    for (int i = 0; i < events.size(); i++) {
      LiveCluster.NewEvent event = events.get(i);
      boolean last = i == events.size() - 1;
      Envelope envelope =
          new Envelope(
              shop.newId(),
              head.origin(),
              head.name(),
              event.stamp(),
              who,
              commandId,
              batch.tree().lastLeaf(),
              last ? end : null,
              event.kube());
      batch.addEvent(event.stamp(), last, EventWriter.write(envelope, event.data()));
    }
  }

  /** A larger state is saved less often, so that snapshots cost a fixed amount for each event. */
  private void snapshotIfDue() {
    ClusterState state = cluster.state();
    long due =
        Math.max(
            shop.storage().settings().snapshotEvents(),
            (long) state.inventory().size()
                + state.claims().size()
                + state.pending().size()
                + state.pods().size()
                + state.rollouts().size()
                + state.volumes().attached());
    if (sinceSnapshot < due || !snapshotting.isDone() || commits.hasFailed()) {
      return;
    }
    sinceSnapshot = 0;
    ClusterImage image = state.image();
    TreeHead tree = commits.tree();
    CompletableFuture<Boolean> durable = new CompletableFuture<>();
    commits.add(batch -> {}, durable, () -> durable.complete(true));
    snapshotting = durable.thenRunAsync(() -> save(image, tree), shop.snapshotter());
  }

  private void save(ClusterImage image, TreeHead tree) {
    try {
      shop.storage().snapshots().save(lease.cluster(), new Snapshot(image, tree));
    } catch (RuntimeException e) {
      LOG.warn(
          "Cannot save a snapshot of cluster {}; its next load will take longer",
          lease.cluster().name(),
          e);
    }
  }
}
