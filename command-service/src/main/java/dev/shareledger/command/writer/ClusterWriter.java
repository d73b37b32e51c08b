package dev.shareledger.command.writer;

import dev.shareledger.domain.cluster.ClusterState;
import dev.shareledger.ledger.tree.Hash;
import dev.shareledger.store.log.IdempotencyKeys;
import dev.shareledger.store.log.Lease;
import dev.shareledger.web.problem.Problem;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.springframework.dao.DataAccessException;

/**
 * The serial queue in front of one cluster. Any thread may call it, and waits. No result is given
 * before all that it depends on is durable and ownership has been confirmed since it arrived.
 */
public final class ClusterWriter {
  private static final Duration PATIENCE = Duration.ofSeconds(30);
  private static final int TASKS_IN_TURN = 128;

  /** What was read, and the newest event at that moment. */
  public record Reading<T>(T value, long position) {}

  private final Workshop shop;

  private final Ownership ownership;
  private final Budgets budgets;
  private final Admission admission = new Admission();
  private final Map<Hash, CompletableFuture<?>> reservedKeys = new ConcurrentHashMap<>();
  private final FairQueue<Task> queue = new FairQueue<>();
  private boolean hasTurn;
  private volatile @Nullable Boolean mirrors;
  private volatile boolean wanted;
  private @Nullable Instant timerAt;

  ClusterWriter(Workshop shop, String cluster, String origin) {
    this.shop = shop;
    this.budgets = new Budgets(shop.budgets(), shop.nanos());
    this.ownership = new Ownership(shop, cluster, origin, budgets);
  }

  public String origin() {
    return ownership.origin();
  }

  /** A mode never changes, so it is read once. */
  public boolean mirrors(String tenant) {
    Boolean known = mirrors;
    if (known == null) {
      known = read(tenant, ClusterState::mirrors).value();
      mirrors = known;
    }
    return known;
  }

  public Submission.Receipt submit(Submission submission) {
    wanted = true;
    return submitInPassing(submission);
  }

  /** For the ledger's own commands, which must not make a standby keep the cluster. */
  public Submission.Receipt submitInPassing(Submission submission) {
    Problem spent = budgets.refusalOf(submission);
    if (spent != null) {
      shop.metrics().answered(submission.command(), "OverBudget");
      throw spent;
    }
    Task.Write write = new Task.Write(submission, new CompletableFuture<>());
    return run(write, write.key(), write.result(), PATIENCE);
  }

  /** Queues a command without waiting. Empty while an earlier one with its key has no result. */
  Optional<CompletableFuture<Submission.Receipt>> offer(Submission submission) {
    wanted = true;
    Task.Write write = new Task.Write(submission, new CompletableFuture<>());
    Hash key = write.key();
    if (key != null && tryToReserve(key, write.result()) != null) {
      return Optional.empty();
    }
    enqueue(write);
    return Optional.of(write.result());
  }

  public <T> Reading<T> read(String tenant, Function<ClusterState, T> reader) {
    return read(tenant, reader, PATIENCE);
  }

  public <T> Reading<T> read(String tenant, Function<ClusterState, T> reader, Duration patience) {
    wanted = true;
    Task.Read<T> read = new Task.Read<>(tenant, reader, new CompletableFuture<>());
    return run(read, null, read.result(), patience);
  }

  /**
   * Has the chores done, and does not wait for that. A replica that no caller has asked for the
   * cluster then gives the lease back, so that the one that they do ask need not wait for it.
   */
  CompletableFuture<?> wake() {
    // Chores come before any task, so the smallest will do.
    Task.Read<Long> read = new Task.Read<>("", ClusterState::position, new CompletableFuture<>());
    enqueue(read);
    return read.result()
        .thenRun(
            () -> {
              Lease held = ownership.lease();
              if (!wanted && held != null) {
                shop.storage().leases().surrender(List.of(held));
              }
            });
  }

  int waitingClaims() {
    return wanted ? ownership.waitingClaims() : 0;
  }

  int waitingPods() {
    return wanted ? ownership.waitingPods() : 0;
  }

  @Nullable VolumeMeter volumes() {
    return wanted ? ownership.volumes() : null;
  }

  ShareMeter.Levels levels() {
    return wanted ? ownership.levels() : ShareMeter.Levels.NONE;
  }

  @Nullable Lease lease() {
    return wanted ? ownership.lease() : null;
  }

  void drop() {
    ownership.drop();
  }

  int waiting() {
    return admission.waiting();
  }

  private <T> T run(Task task, @Nullable Hash key, CompletableFuture<T> result, Duration patience) {
    long deadline = System.nanoTime() + patience.toNanos();
    admission.enter(task.tenant());
    try {
      if (key != null) {
        reserve(key, result, deadline);
      }
      enqueue(task);
      return result.get(deadline - System.nanoTime(), TimeUnit.NANOSECONDS);
    } catch (ExecutionException e) {
      throw e.getCause() instanceof Problem problem
          ? problem
          : new IllegalStateException("the writer failed", e);
    } catch (TimeoutException | RejectedExecutionException e) {
      throw withdraw(task);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw withdraw(task);
    } finally {
      admission.leave(task.tenant());
    }
  }

  /**
   * Holds a key until its command has a result, so that a repeat looks it up only after the commit.
   */
  private void reserve(Hash key, CompletableFuture<?> result, long deadline)
      throws InterruptedException, ExecutionException, TimeoutException {
    CompletableFuture<?> first;
    while ((first = tryToReserve(key, result)) != null) {
      first
          .handle((value, failure) -> true)
          .get(deadline - System.nanoTime(), TimeUnit.NANOSECONDS);
      reservedKeys.remove(key, first);
    }
  }

  /** Returns the result of the command that holds the key, if another does. */
  @SuppressWarnings("FutureReturnValueIgnored") // The result's own waiter sees any failure.
  private @Nullable CompletableFuture<?> tryToReserve(Hash key, CompletableFuture<?> result) {
    CompletableFuture<?> first = reservedKeys.putIfAbsent(key, result);
    if (first == null) {
      result.whenComplete((value, failure) -> reservedKeys.remove(key, result));
    }
    return first;
  }

  private synchronized void enqueue(Task task) {
    queue.add(task.tenant(), task);
    if (!hasTurn) {
      askForTurn();
      hasTurn = true;
    }
  }

  private synchronized Problem withdraw(Task task) {
    Problem problem =
        Problem.unavailable("The cluster did not answer in time. Try again with the same key.");
    // A task that has been taken keeps its key, since it may still commit.
    if (queue.remove(task.tenant(), task)) {
      task.result().completeExceptionally(problem);
    }
    return problem;
  }

  private synchronized List<Task> take() {
    return queue.take(TASKS_IN_TURN);
  }

  private void askForTurn() {
    Instant askedAt = shop.now();
    shop.deciders().execute(() -> turn(askedAt));
  }

  private void turn(Instant askedAt) {
    List<Task> tasks = take();
    Tenure tenure;
    try {
      tenure = ownership.tenure();
    } catch (RuntimeException | Error e) {
      failTurn(tasks, e);
      return;
    }
    shop.lookups()
        .find(
            tenure.keysOf(tasks),
            used -> decide(tenure, tasks, used, askedAt),
            failure -> failTurn(tasks, failure));
  }

  private void decide(
      Tenure tenure,
      List<Task> tasks,
      Map<IdempotencyKeys.Key, IdempotencyKeys.Use> used,
      Instant askedAt) {
    boolean behind;
    try {
      putBack(tenure.run(tasks, used, askedAt));
      behind = tenure.hasChores();
      if (!behind) {
        setTimer(tenure.dueAt());
      }
    } catch (RuntimeException | Error e) {
      failTurn(tasks, e);
      return;
    }
    endTurn(behind);
  }

  private void failTurn(List<Task> tasks, Throwable cause) {
    try {
      Throwable failure = cause instanceof DataAccessException ? Ownership.noDatabase() : cause;
      // Those two come before the first decision. After any other, only a load can tell what holds.
      if (!(cause instanceof Problem || cause instanceof DataAccessException)) {
        ownership.drop();
      }
      tasks.forEach(task -> task.result().completeExceptionally(failure));
    } finally {
      endTurn(false);
    }
  }

  /**
   * For a chore that is due before the {@link Alarms} would look, as the next of several costly
   * tries is.
   */
  @SuppressWarnings("FutureReturnValueIgnored") // After a failure the alarms wake it.
  private void setTimer(@Nullable Instant due) {
    if (due == null || due.equals(timerAt)) {
      return;
    }
    Duration left = Duration.between(shop.now(), due);
    if (left.compareTo(Alarms.PAUSE) < 0) {
      timerAt = due;
      shop.timer().accept(left.plusMillis(1), this::wake);
    }
  }

  private synchronized void putBack(List<Task> undecided) {
    if (!undecided.isEmpty()) {
      queue.putBack(undecided, Task::tenant);
    }
  }

  /**
   * Goes to the back of the pool's queue, so that a busy cluster cannot keep a thread from the
   * others.
   */
  private synchronized void endTurn(boolean hasChores) {
    hasTurn = (hasChores || !queue.isEmpty()) && !shop.deciders().isShutdown();
    if (hasTurn) {
      askForTurn();
    }
  }
}
