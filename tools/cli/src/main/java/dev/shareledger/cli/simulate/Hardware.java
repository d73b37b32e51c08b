package dev.shareledger.cli.simulate;

import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * A node's pretended devices: the limits that are set, by ShareID. It outlives a driver, as its
 * watchdog does.
 */
public final class Hardware {
  private final Map<String, Map<String, String>> shares = new HashMap<>();
  private final @Nullable Runnable onSelfStop;
  private long leaseStart = System.nanoTime();
  private Duration lease = Duration.ZERO;

  /** Without a watchdog: it holds its shares for however long the ledger is silent. */
  public Hardware() {
    onSelfStop = null;
  }

  /** With a watchdog, which drops every share when the lease ends, and then calls back. */
  public Hardware(Runnable onSelfStop) {
    this.onSelfStop = onSelfStop;
  }

  public synchronized Map<String, Map<String, String>> shares() {
    return Map.copyOf(shares);
  }

  synchronized @Nullable Map<String, String> limitsOf(String id) {
    return shares.get(id);
  }

  /** Returns false, and sets nothing, once the watchdog has struck. */
  synchronized boolean set(String id, Map<String, String> limits) {
    if (isStopped()) {
      return false;
    }
    shares.put(id, limits);
    return true;
  }

  synchronized void remove(String id) {
    shares.remove(id);
  }

  /** Takes the moment at which an answered request was sent. */
  synchronized void renew(long sentNanos, Duration length) {
    leaseStart = sentNanos;
    lease = length;
    arm();
  }

  /** The ledger may take up a new lease although its answer never comes. */
  synchronized void shortenTo(Duration length) {
    if (length.compareTo(lease) < 0) {
      renew(leaseStart, length);
    }
  }

  private void arm() {
    if (onSelfStop != null) {
      CompletableFuture.delayedExecutor(nanosLeft(), TimeUnit.NANOSECONDS, Runnable::run)
          .execute(() -> strike(onSelfStop));
    }
  }

  private synchronized void strike(Runnable callback) {
    if (isStopped() && !shares.isEmpty()) {
      shares.clear();
      callback.run();
    }
  }

  private boolean isStopped() {
    return onSelfStop != null && nanosLeft() <= 0;
  }

  private long nanosLeft() {
    return lease.toNanos() - (System.nanoTime() - leaseStart);
  }
}
