package dev.shareledger.domain.share;

import static java.util.Objects.requireNonNullElse;

import dev.shareledger.domain.device.QualifiedNames;
import dev.shareledger.domain.quantity.Quantity;
import java.time.Instant;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * What one report does to one share. Within a generation, reports rank as a retryable failure,
 * Enforced, a final failure, Removed; one that ranks below what is known has come late.
 */
public final class Hearing {
  private static final int MAX_PAUSE_SECONDS = 64;

  /** What follows for the claim. */
  public enum Sequel {
    NONE,
    /** The claim has failed, and the driver may still hold this share. */
    FAIL,
    /** The claim has failed, and the driver holds nothing of this share. */
    FAIL_AND_FREE,
    /** The driver has let go. */
    FREE
  }

  /** The share afterwards. The step names the event, should anything have changed. */
  public record Result(Step step, Life life, Size size, Sequel sequel) {}

  private final String driver;
  private final Size size;
  private final Life life;
  private final Report report;

  public Hearing(String driver, Size size, Life life, Report report) {
    this.driver = driver;
    this.size = size;
    this.life = life;
    this.report = report;
  }

  /**
   * Null for a report that is late.
   *
   * @param attempts how often a share is tried before a retryable failure is final
   */
  public @Nullable Result result(Instant now, long attempts) {
    if (report.generation() != null && report.generation() < life.generation()) {
      return null;
    }
    if (life.releasingSince() != null) {
      return report.state() == Report.State.REMOVED ? removed() : null;
    }
    return switch (report.state()) {
      case ALLOCATED ->
          life.phase() == ShareState.ALLOCATED ? result(Step.REPORTED, next -> {}) : null;
      case ENFORCED -> enforced();
      case FAILED -> failed(now, attempts);
      case REMOVED -> removed();
    };
  }

  private Result result(Step step, Consumer<Life.Editor> change) {
    return new Result(
        step, life.edit(change.andThen(next -> next.reported = true)), size, Sequel.NONE);
  }

  private @Nullable Result enforced() {
    Resize resize = life.resize();
    if (resize == null) {
      Map<String, Quantity> formerly = life.formerly();
      boolean late =
          report.generation() == null
              && formerly != null
              && !agreesWith(size.granted())
              && agreesWith(formerly);
      return late ? null : standing(size.granted());
    }
    boolean reverting = resize.until() == null;
    Size wanted = reverting ? size : resize.size();
    Size other = reverting ? resize.size() : size;
    if (!confirms(wanted.granted(), other.granted())) {
      return report.generation() == null && agreesWith(other.granted())
          ? stillAt(other)
          : standing(wanted.granted());
    }
    Life after =
        standing(wanted.granted())
            .life()
            .edit(
                next -> {
                  next.resize = null;
                  next.formerly = other.granted();
                  next.limits = report.limits();
                  next.flags.remove(Flag.DRIFT);
                  next.flags.remove(Flag.RESIZE_UNCONFIRMED);
                });
    return new Result(reverting ? Step.REVERTED : Step.RESIZED, after, wanted, Sequel.NONE);
  }

  /** News only if the share was not known to be enforced at all. */
  private @Nullable Result stillAt(Size other) {
    return life.phase() == ShareState.ENFORCED ? null : standing(other.granted());
  }

  private Result standing(Map<String, Quantity> expected) {
    boolean news = life.phase() != ShareState.ENFORCED;
    return result(
        news ? Step.ENFORCED : Step.REPORTED,
        next -> {
          next.phase = ShareState.ENFORCED;
          next.held = true;
          next.used |= report.used();
          next.retryAt = null;
          next.failures = 0;
          next.message = news ? null : life.message();
          next.flags.remove(Flag.NEVER_ENFORCED);
          if (next.used) {
            next.flags.remove(Flag.NEVER_USED);
          }
          if (report.limits() != null) {
            next.limits = report.limits();
            next.flags.remove(Flag.DRIFT);
            if (!agreesWith(expected)) {
              next.flags.add(Flag.DRIFT);
            }
          }
        });
  }

  /** Whether no limit that is reported differs from these amounts. */
  private boolean agreesWith(Map<String, Quantity> amounts) {
    Map<String, Quantity> limits = report.limits();
    return limits == null
        || limits.entrySet().stream()
            .allMatch(
                limit ->
                    limit.getValue().equals(QualifiedNames.find(amounts, driver, limit.getKey())));
  }

  /** Without a generation, only the limits can show which of the two sizes a report is about. */
  private boolean confirms(Map<String, Quantity> wanted, Map<String, Quantity> other) {
    Map<String, Quantity> limits = requireNonNullElse(report.limits(), Map.of());
    return agreesWith(wanted)
        && (report.generation() != null
            || wanted.entrySet().stream()
                .allMatch(
                    each ->
                        each.getValue().equals(other.get(each.getKey()))
                            || QualifiedNames.find(limits, driver, each.getKey()) != null));
  }

  private @Nullable Result failed(Instant now, long attempts) {
    Resize resize = life.resize();
    if (resize != null) {
      return resize.until() == null ? null : resizeFailed(resize);
    }
    boolean mayRepeatAResize = report.generation() == null && life.formerly() != null;
    if (mayRepeatAResize || (report.retryable() && life.phase() != ShareState.ALLOCATED)) {
      return null;
    }
    boolean again = report.retryable() && life.failures() + 1 < attempts;
    Life after =
        result(
                Step.FAILED,
                next -> {
                  next.phase = ShareState.FAILED;
                  next.failures++;
                  next.message = report.message();
                  next.retryAt =
                      again
                          ? now.plusSeconds(
                              Math.min(MAX_PAUSE_SECONDS, 1L << Math.min(life.failures(), 16)))
                          : null;
                })
            .life();
    // A retryable failure without a generation may be an earlier attempt's.
    boolean holdsNothing =
        !life.held()
            && life.formerly() == null
            && (!report.retryable() || report.generation() != null);
    return new Result(
        Step.FAILED,
        after,
        size,
        again ? Sequel.NONE : holdsNothing ? Sequel.FAIL_AND_FREE : Sequel.FAIL);
  }

  private Result resizeFailed(Resize resize) {
    // It may be about an earlier resize, while the driver has made this one.
    boolean doubtful = report.generation() == null && life.formerly() != null;
    return result(
        doubtful ? Step.REVERTING : Step.REVERTED,
        next -> {
          next.generation++;
          next.resize = doubtful ? new Resize(resize.size(), null) : null;
          next.formerly = resize.size().granted();
          next.message =
              "The resize failed" + (report.message() == null ? "." : ": " + report.message());
          if (doubtful) {
            next.flags.add(Flag.RESIZE_UNCONFIRMED);
          }
        });
  }

  private @Nullable Result removed() {
    if (life.releasingSince() != null || life.lostAt() != null) {
      return new Result(Step.REPORTED, life, size, Sequel.FREE);
    }
    // Nobody asked for that, so the driver may well set it up again from its list.
    boolean news =
        life.phase() == ShareState.ENFORCED
            || (life.phase() == ShareState.ALLOCATED && report.generation() != null);
    return !news
        ? null
        : result(
            Step.RETRIED,
            next -> {
              next.phase = ShareState.ALLOCATED;
              next.generation++;
              next.limits = null;
              next.flags.remove(Flag.DRIFT);
              next.message = "The driver removed it unasked, and is to enforce it again.";
            });
  }
}
