package dev.shareledger.mirror.watch;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.shareledger.cli.json.Json;
import dev.shareledger.domain.mirror.FeedGap;
import dev.shareledger.mirror.feed.News;
import dev.shareledger.mirror.objects.KubeObject;
import dev.shareledger.mirror.objects.Pruner;
import dev.shareledger.mirror.objects.Spool;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigInteger;
import java.net.SocketTimeoutException;
import java.net.URLEncoder;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeoutException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.ObjectReadContext;

/** Lists one kind and follows its changes, in order, until its thread is interrupted. */
final class KindWatcher {
  private static final int PAGE_SIZE = 500;

  private static final Duration LONGEST_WATCH = Duration.ofSeconds(60);

  /** Past the end of a watch, after which it is overdue and then dead. */
  private static final Duration OVERDUE = Duration.ofSeconds(2);

  private static final Duration DEAD = Duration.ofSeconds(6);
  private static final long FIRST_PAUSE_MILLIS = 200;
  private static final long LONGEST_PAUSE_MILLIS = 5_000;

  private final KubeApi api;
  private final Served served;
  private final Backlog backlog;
  private final Supplier<Duration> patience;
  private final Sent sent = new Sent();
  private final CountDownLatch listed = new CountDownLatch(1);

  /** Where the watch goes on. Empty while a list is due. */
  private String resourceVersion = "";

  private volatile long heardNanos = System.nanoTime();
  private volatile Duration length = LONGEST_WATCH;
  private volatile News.@Nullable Behind trouble;
  private volatile boolean following;
  private volatile int objects;

  KindWatcher(KubeApi api, Served served, Backlog backlog, Supplier<Duration> patience) {
    this.patience = patience;
    this.api = api;
    this.served = served;
    this.backlog = backlog;
  }

  /** Why it is not following the cluster, unless it has only just started. */
  News.@Nullable Behind trouble() {
    return trouble;
  }

  /** A connection can die without a sign, while those of the other kinds go on. */
  News.@Nullable Behind silence() {
    News.Behind silent =
        new News.Behind(
            heardNanos,
            FeedGap.Cause.DISCONNECTED,
            served.kind().plural() + ": the watch is silent");
    return following && silent.length().compareTo(length.plus(OVERDUE)) > 0 ? silent : null;
  }

  boolean isFollowing() {
    return following;
  }

  /** How many the last list had. */
  int objects() {
    return objects;
  }

  void awaitFirstList() throws InterruptedException {
    listed.await();
  }

  void run() throws InterruptedException {
    long pauseMillis = 0;
    while (true) {
      long start = System.nanoTime();
      try {
        if (resourceVersion.isEmpty()) {
          list();
        } else if (!following && wentBack()) {
          throw new KubeApi.Refusal(410, "the cluster has gone back to an earlier version");
        }
        watch();
      } catch (IOException | JacksonException e) {
        stumble(e);
      }
      // A server that ends every watch at once must not be hammered either.
      boolean lasted = System.nanoTime() - start > length.toNanos() / 2;
      pauseMillis =
          lasted
              ? 0
              : Math.min(LONGEST_PAUSE_MILLIS, Math.max(FIRST_PAUSE_MILLIS, 2 * pauseMillis));
      if (!lasted && following) {
        stumble(new IOException("the server ended the watch"));
      }
      Thread.sleep(ThreadLocalRandom.current().nextLong(pauseMillis / 2, pauseMillis + 1));
    }
  }

  private void stumble(Exception e) throws InterruptedException {
    following = false;
    boolean silent =
        e instanceof SocketTimeoutException
            || e.getCause() instanceof SocketTimeoutException
            || e.getCause() instanceof TimeoutException;
    News.Behind earlier = trouble;
    long since =
        earlier != null ? earlier.sinceNanos() : silent ? heardNanos : backlog.waitingSinceNanos();
    boolean expired =
        e instanceof KubeApi.Refusal refusal
            && refusal.status() == 410
            && !resourceVersion.isEmpty();
    News.Behind now =
        new News.Behind(
            since,
            expired ? FeedGap.Cause.WATCH_EXPIRED : FeedGap.Cause.DISCONNECTED,
            served.kind().plural() + ": " + KubeApi.reason(e));
    trouble = now;
    if (expired) {
      resourceVersion = "";
      // However soon the list is done, what came and went before it is lost.
      backlog.put(now);
    }
  }

  /** After a restore of etcd, a watch from a version that is yet to come would just stay silent. */
  private boolean wentBack() throws IOException, InterruptedException {
    String latest = served.list(api, "limit=1", unused -> {}).resourceVersion();
    return (latest + resourceVersion).chars().allMatch(Character::isDigit)
        && new BigInteger(latest).compareTo(new BigInteger(resourceVersion)) < 0;
  }

  private void list() throws IOException, InterruptedException {
    try (Spool spool = new Spool(served.kind())) {
      Served.Page page = served.list(api, "limit=" + PAGE_SIZE, spool::add);
      while (!page.next().isEmpty()) {
        page =
            served.list(
                api,
                "limit=" + PAGE_SIZE + "&continue=" + URLEncoder.encode(page.next(), UTF_8),
                spool::add);
      }
      // What is gone goes first, or its device would seem to be given twice.
      for (News.Listed range : News.Listed.covering(served.kind(), spool.keys())) {
        backlog.put(range);
      }
      sent.keepOnly(spool.keys());
      spool.forEach(this::tell);
      objects = spool.keys().size();
      resourceVersion = page.resourceVersion();
    }
    listed.countDown();
  }

  private void tell(String key, byte[] json) throws InterruptedException {
    if (sent.isNews(key, json)) {
      backlog.put(new News.Seen(json, false));
    }
  }

  private void watch() throws IOException, InterruptedException {
    // Only its end proves that a quiet watch is alive, and that must come before a finding counts.
    Duration wanted =
        Duration.ofSeconds(
            Math.max(
                1,
                Math.min(
                    LONGEST_WATCH.toSeconds(),
                    patience.get().multipliedBy(2).dividedBy(3).toSeconds())));
    heardNanos = System.nanoTime();
    length = wanted;
    try (InputStream body = api.get(served.watch(resourceVersion, wanted), wanted.plus(DEAD))) {
      // An expired version is told in the body, so the trouble may not be over yet.
      News.Behind earlier = trouble;
      trouble = null;
      following = true;
      try (JsonParser parser = Pruner.JSON.createParser(ObjectReadContext.empty(), body)) {
        while (parser.nextToken() != null) {
          take(parser, earlier);
          earlier = null;
          heardNanos = System.nanoTime();
        }
      }
    }
  }

  private void take(JsonParser parser, News.@Nullable Behind earlier)
      throws IOException, InterruptedException {
    String type = "";
    KubeObject object = null;
    for (String name = parser.nextName(); name != null; name = parser.nextName()) {
      parser.nextToken();
      switch (name) {
        case "type" -> type = parser.getString();
        case "object" -> object = Pruner.object(parser, served.kind().name(), served.apiVersion());
        default -> parser.skipChildren();
      }
    }
    if (object == null) {
      throw new IOException("an event of the watch has no object");
    }
    switch (type) {
      case "ADDED", "MODIFIED" -> tell(served.kind().keyOf(object), object.json());
      case "DELETED" -> {
        sent.forget(served.kind().keyOf(object));
        backlog.put(new News.Seen(object.json(), true));
      }
      case "ERROR" -> {
        trouble = earlier;
        Json status = Json.parse(object.json());
        throw new KubeApi.Refusal((int) status.get("code").number(), status.text("message"));
      }
      default -> {
        // A bookmark only moves the version on.
      }
    }
    resourceVersion =
        object.resourceVersion().isEmpty() ? resourceVersion : object.resourceVersion();
  }
}
