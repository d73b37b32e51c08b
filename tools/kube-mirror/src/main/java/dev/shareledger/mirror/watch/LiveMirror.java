package dev.shareledger.mirror.watch;

import dev.shareledger.cli.shell.Failure;
import dev.shareledger.cli.shell.Terminal;
import dev.shareledger.mirror.feed.Batch;
import dev.shareledger.mirror.feed.LedgerFeed;
import dev.shareledger.mirror.feed.LedgerLink;
import dev.shareledger.mirror.feed.News;
import dev.shareledger.mirror.objects.MirroredKind;
import java.io.IOException;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Keeps the ledger in step with a cluster, and tells it whenever it cannot. */
public final class LiveMirror {
  /** Changes that come together share a commit. */
  private static final Duration LINGER = Duration.ofMillis(100);

  private static final Duration LONGEST_WAIT = Duration.ofMillis(250);

  private static final Duration PATIENCE_OF_ONCE = Duration.ofMinutes(1);

  private final Terminal terminal;
  private final KubeApi api;
  private final LedgerLink link;
  private final boolean once;
  private volatile boolean stopping;

  /** With {@code once} it stops when it has been in step for long enough for findings to count. */
  public LiveMirror(Terminal terminal, KubeApi api, LedgerLink link, boolean once) {
    this.terminal = terminal;
    this.api = api;
    this.link = link;
    this.once = once;
  }

  /** Makes {@link #run} end the feed and return. Any thread may call it. */
  public void stop() {
    stopping = true;
  }

  public void run(boolean replace) throws InterruptedException {
    Discovery discovery = discover();
    for (boolean first = true; !stopping; first = false) {
      LedgerFeed feed = new LedgerFeed(link, discovery.source(), replace && first, terminal::note);
      announce(discovery);
      Backlog backlog = new Backlog();
      try (Watchers watchers = new Watchers(api, discovery, backlog, feed::patience)) {
        Discovery changed = new Run(feed, watchers, backlog).untilChanged();
        if (changed == null) {
          feed.send(new Batch().ended());
          terminal.note("Stopped. Until a mirror runs again, the history has a gap.");
          return;
        }
        terminal.note("The cluster serves other kinds or versions now. Listing again.");
        discovery = changed;
      } catch (LedgerFeed.Over over) {
        terminal.note("The ledger has lost this feed. Listing again.");
      }
    }
  }

  private Discovery discover() throws InterruptedException {
    try {
      return Discovery.of(api);
    } catch (KubeApi.Refusal refusal) {
      String sentence = "Kubernetes at " + api.url() + " refuses: " + refusal.getMessage();
      throw switch (refusal.status()) {
        case 401 ->
            Failure.error(
                sentence, "Check that `kubectl get nodes` works with the same kubeconfig.");
        case 403 ->
            Failure.error(
                sentence, "deploy/kubernetes/mirror.yaml has the role that a mirror needs.");
        default -> Failure.unavailable(sentence);
      };
    } catch (IOException e) {
      throw Failure.unavailable(
          "no answer from Kubernetes at " + api.url() + ": " + e.getMessage());
    }
  }

  private void announce(Discovery discovery) {
    terminal.note(
        "Mirroring Kubernetes "
            + discovery.kubernetes()
            + " at "
            + api.url()
            + " into cluster "
            + link.cluster()
            + ".");
    List<String> forbidden = discovery.forbidden().stream().map(MirroredKind::name).toList();
    List<String> absent =
        discovery.source().missing().stream().filter(kind -> !forbidden.contains(kind)).toList();
    if (!absent.isEmpty()) {
      terminal.note("Not served, and left out: " + String.join(", ", absent) + ".");
    }
    if (!forbidden.isEmpty()) {
      terminal.note(
          "warning: not allowed to list or watch, and left out: "
              + String.join(", ", forbidden)
              + ".");
    }
  }

  /** Sends the news of one feed. */
  private final class Run {
    private final LedgerFeed feed;
    private final Watchers watchers;
    private final Backlog backlog;
    private boolean synced;
    private boolean complained;
    private long sentNanos = System.nanoTime();
    private long currentNanos;

    Run(LedgerFeed feed, Watchers watchers, Backlog backlog) {
      this.feed = feed;
      this.watchers = watchers;
      this.backlog = backlog;
    }

    /** Null if it was stopped instead. */
    @Nullable Discovery untilChanged() throws InterruptedException {
      boolean drained = true;
      boolean wasFollowing = false;
      while (watchers.changed() == null) {
        boolean last = stopping;
        if (drained && !last) {
          Thread.sleep(LINGER.toMillis());
          backlog.awaitNews(Collections.min(List.of(LONGEST_WAIT, feed.patience().dividedBy(4))));
        }
        // Read before the backlog, and twice: a watch that has just resumed still has to catch up.
        boolean following = watchers.areFollowing();
        Batch batch = new Batch();
        following &= !isLate(batch);
        drained = backlog.drainTo(batch);
        send(batch, drained && following && wasFollowing);
        wasFollowing = following;
        if (last && (drained || !feed.isCurrent())) {
          return null;
        }
      }
      return watchers.changed();
    }

    /** Adds to the batch why, unless the ledger knows. */
    private boolean isLate(Batch batch) {
      Optional<News.Behind> late =
          watchers
              .longestTrouble()
              .filter(this::isTooLate)
              .or(
                  () ->
                      Optional.of(backlog.lateness()).filter(behind -> synced && isTooLate(behind)))
              .or(() -> watchers.longestSilence().filter(behind -> synced && isTooLate(behind)));
      if (once && late.isPresent() && late.get().length().compareTo(PATIENCE_OF_ONCE) > 0) {
        throw Failure.unavailable("cannot keep up with the cluster: " + late.get().detail());
      }
      late.filter(behind -> feed.isCurrent()).ifPresent(batch::add);
      if (late.isPresent() && !complained) {
        complained = true;
        terminal.note("warning: behind the cluster: " + late.get().detail());
      }
      return late.isPresent();
    }

    private boolean isTooLate(News.Behind behind) {
      return behind.length().compareTo(feed.patience()) > 0;
    }

    private void send(Batch batch, boolean inStep) {
      boolean wasCurrent = feed.isCurrent();
      if (inStep && !wasCurrent && !batch.isBehind()) {
        batch.current();
      }
      long now = System.nanoTime();
      if (batch.isEmpty() && now - sentNanos < feed.patience().toNanos() / 4) {
        return;
      }
      sentNanos = now;
      feed.send(batch);
      if (feed.isCurrent() && !wasCurrent) {
        terminal.note(
            synced
                ? "In step again. `shareledger gaps` shows what may have been missed."
                : String.format(
                    Locale.ROOT,
                    "In step: %,d objects. See `shareledger holders --cluster %s`.",
                    watchers.objects(),
                    link.cluster()));
        synced = true;
        complained = false;
        currentNanos = System.nanoTime();
      } else if (once
          && feed.isCurrent()
          && now - currentNanos > feed.patience().multipliedBy(2).plusSeconds(1).toNanos()) {
        stop();
      }
    }
  }
}
