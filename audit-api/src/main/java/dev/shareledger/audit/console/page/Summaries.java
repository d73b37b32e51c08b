package dev.shareledger.audit.console.page;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.shareledger.web.auth.Permission;
import dev.shareledger.web.problem.Problem;
import dev.shareledger.web.problem.ProblemAdvice;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/**
 * Sums over a whole cluster, which in a large one take longer than a page should. There the last is
 * shown, with its position, while the next is made. Only callers who may see all of the cluster
 * share them.
 */
@Component
public final class Summaries {
  private static final Duration QUICK = Duration.ofMillis(150);
  private static final int REST_FACTOR = 20;

  /** Capacity by class and by tenant, as of a position. */
  public record Summary(
      List<Doc> classes, List<Doc> tenants, long position, Duration took, Instant at) {}

  private record Key(String cluster, @Nullable Long position) {}

  private record Entry(@Nullable Summary last, CompletableFuture<Summary> next) {}

  private final Cache<Key, Entry> entries =
      Caffeine.newBuilder()
          .maximumSize(200)
          .expireAfterWrite(Duration.ofMinutes(10))
          .executor(Runnable::run)
          .build();

  /** Null is now. Unless it is patient, it is empty if the first one takes long. */
  public Optional<Summary> of(Visit visit, @Nullable Long position, boolean patient) {
    visit.caller().require(Permission.AUDIT, visit.cluster().name());
    if (!patient
        && position != null
        && entries.getIfPresent(new Key(visit.cluster().name(), position)) == null
        && isSlow(visit.cluster().name())) {
      // Someone who scrubs through time must not start a long sum at every step.
      return Optional.empty();
    }
    Entry entry =
        entries
            .asMap()
            .compute(
                new Key(visit.cluster().name(), position),
                (key, old) -> renewed(old, visit, position));
    Summary last = entry.last();
    if (last != null && last.took().compareTo(QUICK) > 0) {
      return Optional.of(
          entry.next().isDone() && !entry.next().isCompletedExceptionally()
              ? entry.next().join()
              : last);
    }
    try {
      return Optional.of(
          entry.next().get(patient ? 30_000 : QUICK.toMillis() / 2, TimeUnit.MILLISECONDS));
    } catch (TimeoutException e) {
      return Optional.empty();
    } catch (ExecutionException e) {
      throw e.getCause() instanceof Problem problem ? problem : ProblemAdvice.failed(e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return Optional.empty();
    }
  }

  private boolean isSlow(String cluster) {
    Entry now = entries.getIfPresent(new Key(cluster, null));
    return now != null
        && (now.last() == null ? !now.next().isDone() : now.last().took().compareTo(QUICK) > 0);
  }

  private static Entry renewed(@Nullable Entry old, Visit visit, @Nullable Long position) {
    if (old == null || old.next().isCompletedExceptionally()) {
      return new Entry(old == null ? null : old.last(), make(visit, position));
    } else if (!old.next().isDone()) {
      return old;
    }
    Summary last = old.next().join();
    boolean rests =
        last.took().compareTo(QUICK) > 0
            && Instant.now().isBefore(last.at().plus(last.took().multipliedBy(REST_FACTOR)));
    return position != null || rests
        ? new Entry(last, old.next())
        : new Entry(last, make(visit, position));
  }

  /** One after the other, which leaves a core to the page that is waiting. */
  private static CompletableFuture<Summary> make(Visit visit, @Nullable Long position) {
    long start = System.nanoTime();
    Link capacity = visit.audit("capacity").with("atPosition", position).with("limit", 1_000);
    return visit
        .get(capacity.with("groupBy", "class"))
        .future()
        .thenCompose(
            classes ->
                visit
                    .get(capacity.with("groupBy", "tenant"))
                    .future()
                    .thenApply(
                        tenants ->
                            new Summary(
                                classes.require().items(),
                                tenants.require().items(),
                                position != null ? position : classes.position(),
                                Duration.ofNanos(System.nanoTime() - start),
                                Instant.now())));
  }
}
