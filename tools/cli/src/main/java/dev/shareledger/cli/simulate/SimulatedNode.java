package dev.shareledger.cli.simulate;

import dev.shareledger.cli.http.Client;
import dev.shareledger.cli.http.Response;
import dev.shareledger.cli.json.Json;
import dev.shareledger.cli.shell.Exit;
import dev.shareledger.cli.shell.Failure;
import dev.shareledger.domain.value.Times;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Plays one node's drivers as docs/drivers.md asks, and its kubelet. It stores nothing, and
 * enforces nothing.
 */
public final class SimulatedNode implements AutoCloseable {
  private static final Duration FIRST_PAUSE = Duration.ofMillis(100);
  private static final Duration LONGEST_PAUSE = Duration.ofSeconds(1);
  private static final Duration SECOND = Duration.ofSeconds(1);
  // Longer than any poll.
  private static final Duration SOON = Duration.ofSeconds(20);
  private static final Duration NOTHING_DUE = Duration.ofDays(1);

  private final Uplink uplink;
  private final Hardware hardware;
  private final Kubelet kubelet;
  private final StorageDriver storage;
  private final Consumer<String> log;
  private final CompletableFuture<Void> ended = new CompletableFuture<>();
  private final Set<String> answered = new HashSet<>();
  private final Map<String, Long> begunNanos = new HashMap<>();
  private volatile Conduct conduct;
  private volatile boolean idle;
  private boolean silent;
  private boolean inTouch;
  private @Nullable String revision;
  private Duration untilDue = NOTHING_DUE;

  public SimulatedNode(Uplink uplink, Hardware hardware, Conduct conduct, Consumer<String> log) {
    this.uplink = uplink;
    this.hardware = hardware;
    this.conduct = conduct;
    this.log = log;
    this.kubelet = new Kubelet(uplink, log);
    this.storage = new StorageDriver(uplink, log);
  }

  /** The future ends when it is closed, or with the {@link Failure} that made it give up. */
  public CompletableFuture<Void> start() {
    // A long poll cannot be interrupted, and must not keep the process alive.
    Thread thread = new Thread(this::run, "simulated-node");
    thread.setDaemon(true);
    thread.start();
    return ended;
  }

  public void behave(Conduct other) {
    conduct = other;
  }

  /** While silent it sends and hears nothing, as if it were cut off, and keeps what it holds. */
  public synchronized void silence(boolean cutOff) {
    if (silent != cutOff) {
      log.accept(cutOff ? "falls silent" : "speaks again");
    }
    silent = cutOff;
    notifyAll();
  }

  /** Whether the last list that it read left nothing to do. */
  public synchronized boolean isIdle() {
    return idle && !silent;
  }

  /** As if its process were killed: it says no goodbye, and the hardware keeps its shares. */
  @Override
  public synchronized void close() {
    ended.complete(null);
    notifyAll();
  }

  private void run() {
    Duration pause = FIRST_PAUSE;
    try {
      while (awaitVoice()) {
        try {
          round();
          pause = FIRST_PAUSE;
        } catch (Failure failure) {
          if (failure.exitCode() != Exit.UNAVAILABLE) {
            throw failure;
          }
          if (pause.equals(FIRST_PAUSE) && !ended.isDone()) {
            log.accept("keeps trying: " + failure.sentence());
          }
          loseTouch();
          Client.sleep(Collections.min(List.of(pause, uplink.lease().dividedBy(3))));
          pause = Collections.min(List.of(pause.multipliedBy(2), LONGEST_PAUSE));
        }
      }
    } catch (InterruptedException | RuntimeException e) {
      ended.completeExceptionally(e);
    }
  }

  private synchronized boolean awaitVoice() throws InterruptedException {
    while (silent && !ended.isDone()) {
      loseTouch();
      wait();
    }
    return !ended.isDone();
  }

  private synchronized boolean isMute() {
    return silent || ended.isDone();
  }

  private void loseTouch() {
    inTouch = false;
    idle = false;
    revision = null;
  }

  private void round() {
    if (!inTouch) {
      hardware.shortenTo(uplink.lease());
      log.accept(
          "is "
              + uplink.heartbeat(null).text("state")
              + ", with a lease of "
              + uplink.lease().toSeconds()
              + "s");
      inTouch = true;
      return;
    }
    if (untilDue.compareTo(SECOND) < 0) {
      // A poll waits for whole seconds only, and unlike a sleep it ends in time for the lease.
      Client.sleep(Collections.min(List.of(untilDue, uplink.lease().dividedBy(3))));
      revision = null;
    }
    long sent = System.nanoTime();
    Json list = uplink.assignments(revision, untilDue.equals(NOTHING_DUE) ? Long.MAX_VALUE : 1);
    if (isMute()) {
      loseTouch();
      return;
    }
    // Another driver of the node may have asked for a shorter one.
    Duration lease = Duration.ofSeconds(list.get("leaseSeconds").number());
    hardware.renew(sent, lease);
    revision = list.text("revision");
    untilDue = NOTHING_DUE;
    if (list.text("state").equals("Fenced")) {
      idle = false;
      clean(list.get("cleanAfter").number());
      return;
    }
    List<PodAssignment> pods =
        uplink.hasPods()
            ? list.get("pods").items().stream().map(PodAssignment::new).toList()
            : List.of();
    boolean busy = storage.step(list.get("volumeLimits"), pods, conduct.storage());
    revision = busy ? null : revision;
    if (Times.hasCome(storage.nextReport(conduct.storage()), Instant.now().plus(SOON))) {
      untilDue = SECOND;
    }
    match(
        list.get("shares").items().stream().map(Assignment::new).toList(),
        pods,
        busy,
        System.nanoTime() + lease.toNanos() / 3);
  }

  /**
   * The confirmation is repeated with each list, as a taint keeps the node fenced in spite of it.
   */
  private void clean(long cleanAfter) {
    if (isDue("fence " + cleanAfter)) {
      keepOnly(Set.of());
      if (!uplink.heartbeat(cleanAfter).text("state").equals("Fenced")) {
        log.accept("was fenced, and has confirmed that it is clean");
      }
    }
  }

  private void match(
      List<Assignment> shares, List<PodAssignment> pods, boolean busy, long nextBeatNanos) {
    keepOnly(shares.stream().map(Assignment::id).collect(Collectors.toSet()));
    Set<String> asked =
        Stream.concat(
                shares.stream().map(share -> share.question(share.state())),
                pods.stream().map(PodAssignment::question))
            .collect(Collectors.toSet());
    answered.retainAll(asked);
    begunNanos.keySet().retainAll(asked);
    // Room is made before it is taken.
    List<Assignment> open =
        shares.stream()
            .filter(this::isOpen)
            .sorted(Comparator.comparing(share -> !share.makesRoom(hardware)))
            .toList();
    PodConduct ofPods = conduct.pods();
    // A pod whose share has failed may wait for ever, and that is no work.
    List<PodAssignment> openPods =
        kubelet.open(pods, ofPods).stream()
            .filter(pod -> !kubelet.awaitsShares(pod, shares) && !storage.holdsUp(pod))
            .toList();
    idle = !busy && open.isEmpty() && openPods.isEmpty();
    for (Assignment share : open) {
      if (mustBreak(nextBeatNanos)) {
        return;
      }
      if (!share.action().equals("Wait") && isDue(share.question(share.state()))) {
        answer(share);
      }
    }
    for (PodAssignment pod : openPods) {
      if (mustBreak(nextBeatNanos)) {
        return;
      }
      if (kubelet.takesNoWork(pod) || isDue(pod.question())) {
        revision = null;
        kubelet.answer(pod, ofPods);
      }
    }
  }

  /** Reports do not renew the lease, so a long list is worked off over several reads. */
  private boolean mustBreak(long nextBeatNanos) {
    boolean must = isMute() || System.nanoTime() - nextBeatNanos > 0;
    untilDue = must ? Duration.ZERO : untilDue;
    return must;
  }

  private boolean isOpen(Assignment share) {
    boolean dropped = share.isEnforced() && hardware.limitsOf(share.id()) == null;
    return dropped || !answered.contains(share.question(share.state()));
  }

  /** Slow work is only put off, so that the lease is kept meanwhile. */
  private boolean isDue(String work) {
    long now = System.nanoTime();
    Duration left =
        conduct.delay().minusNanos(now - begunNanos.computeIfAbsent(work, first -> now));
    if (left.isNegative() || left.isZero()) {
      return true;
    }
    untilDue = Collections.min(List.of(untilDue, left, SECOND));
    return false;
  }

  private void answer(Assignment share) {
    Deed deed = Deed.perform(share, hardware, conduct);
    revision = null;
    if (deed == null) {
      return;
    }
    log.accept(deed.words());
    Response response = uplink.report(share, deed.report());
    if (!response.succeeded()) {
      log.accept(Uplink.turnedDown(response));
    }
    String state = response.json().text("state");
    answered.add(share.question(state.isEmpty() ? share.state() : state));
  }

  private void keepOnly(Set<String> listed) {
    for (String id : hardware.shares().keySet()) {
      if (!listed.contains(id)) {
        hardware.remove(id);
        log.accept("removed share " + id + ", which is not on its list");
      }
    }
  }
}
