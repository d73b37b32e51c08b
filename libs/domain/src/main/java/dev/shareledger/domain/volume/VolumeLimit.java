package dev.shareledger.domain.volume;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.shareledger.domain.value.Sparse;
import dev.shareledger.domain.value.Titled;
import java.time.Duration;
import java.time.Instant;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * How many volumes of one driver a node can take. Events carry it whole.
 *
 * @param count the newest value that was believed; null for any number
 * @param since when it took that value
 * @param declared what the node's CSINode said when it was last looked at
 * @param report the newest that was in order
 * @param freshAt from when its expiry counts; null if it has never been reported, and so never
 *     expires
 * @param trusted what an operator's restore goes back to
 * @param ceiling what failures or expiry hold it to, until attachments have proved more
 * @param withheld a value that waits for an operator, because of a pause or a rollback
 * @param rollback the newest report of an older driver, until an operator accepts it
 * @param errors failed queries and exhaustions in a row
 * @param failedAt the last of them, until a report follows
 * @param over by how many volumes its use, by attachments and pods, exceeds its count
 */
public record VolumeLimit(
    String node,
    String driver,
    State state,
    @Nullable Long count,
    Instant since,
    @Nullable Long declared,
    @Nullable Report report,
    @Nullable Instant freshAt,
    @Nullable Long trusted,
    @Nullable Long ceiling,
    @Sparse boolean paused,
    @Nullable Long withheld,
    @Nullable Report rollback,
    @Sparse int errors,
    @Nullable Instant failedAt,
    @Sparse long attached,
    @Sparse long over) {
  public static final long MAX_COUNT = 4_096;
  // A value that has stood this long without exhaustion is trusted.
  private static final Duration PROBATION = Duration.ofMinutes(10);

  /** How far its count is believed. */
  public enum State {
    CURRENT,
    /** No report came in time, so it takes no new volume. */
    EXPIRED,
    /** An attach failed for capacity, so it takes no more than it had, until a report comes. */
    EXHAUSTED,
    RECOVERING;

    @Override
    public String toString() {
      return Titled.of(this);
    }
  }

  /** A driver's word. */
  public record Report(long count, long sequence, @Nullable String driverVersion, Instant at) {}

  /** Of a driver that nothing is known of. */
  public static VolumeLimit unknown(String node, String driver, Instant now) {
    return new VolumeLimit(
        node,
        driver,
        State.CURRENT,
        null,
        now,
        null,
        null,
        null,
        null,
        null,
        false,
        null,
        null,
        0,
        null,
        0,
        0);
  }

  public static String key(String node, String driver) {
    return node + "/" + driver;
  }

  public String key() {
    return key(node, driver);
  }

  /** How many volumes it may have with a new one; null for any number. */
  public @Nullable Long allowed() {
    if (state == State.EXPIRED) {
      return 0L;
    }
    return ceiling == null || (count != null && count < ceiling) ? count : ceiling;
  }

  /** Whether the passing of time would end its count. An operator vouches for a paused one. */
  public boolean canExpire() {
    return freshAt != null && !paused && state != State.EXPIRED;
  }

  public VolumeLimit edit(Consumer<Editor> change) {
    Editor editor = new Editor(this);
    change.accept(editor);
    return editor.limit();
  }

  /** A copy whose fields can be set. */
  public static final class Editor {
    public State state;
    public @Nullable Long count;
    public Instant since;
    public @Nullable Long declared;
    public @Nullable Report report;
    public @Nullable Instant freshAt;
    public @Nullable Long trusted;
    public @Nullable Long ceiling;
    public boolean paused;
    public @Nullable Long withheld;
    public @Nullable Report rollback;
    public int errors;
    public @Nullable Instant failedAt;
    public long attached;
    public long over;
    private final VolumeLimit old;

    private Editor(VolumeLimit limit) {
      old = limit;
      state = limit.state;
      count = limit.count;
      since = limit.since;
      declared = limit.declared;
      report = limit.report;
      freshAt = limit.freshAt;
      trusted = limit.trusted;
      ceiling = limit.ceiling;
      paused = limit.paused;
      withheld = limit.withheld;
      rollback = limit.rollback;
      errors = limit.errors;
      failedAt = limit.failedAt;
      attached = limit.attached;
      over = limit.over;
    }

    /** Takes a new word on its count, as far as a pause or a rollback lets it. */
    public void hear(long value, Instant now) {
      freshAt = report == null ? null : now;
      failedAt = null;
      if (paused && count != null) {
        withheld = value;
        return;
      }
      long believed = rollback != null && count != null ? Math.min(count, value) : value;
      withheld = believed == value ? null : value;
      if (count == null || believed != count) {
        trust(now);
        count = believed;
        since = now;
      }
      trusted = requireNonNullElse(trusted, believed);
      if (state == State.CURRENT) {
        errors = 0;
      } else if (state == State.RECOVERING) {
        raise(0);
      } else {
        ceiling = attached;
        raise(1);
      }
    }

    /** Called before its count is replaced or expires. */
    public void trust(Instant now) {
      if (state == State.CURRENT && count != null && !since.plus(PROBATION).isAfter(now)) {
        trusted = count;
      }
    }

    /** Lets so many more volumes in, and ends the recovery once the count is what binds. */
    public void raise(long step) {
      long raised = requireNonNull(ceiling) + step;
      boolean recovered = raised >= requireNonNullElse(count, MAX_COUNT);
      ceiling = recovered ? null : raised;
      state = recovered ? State.CURRENT : State.RECOVERING;
    }

    private VolumeLimit limit() {
      return new VolumeLimit(
          old.node,
          old.driver,
          state,
          count,
          since,
          declared,
          report,
          freshAt,
          trusted,
          ceiling,
          paused,
          withheld,
          rollback,
          errors,
          failedAt,
          attached,
          over);
    }
  }
}
