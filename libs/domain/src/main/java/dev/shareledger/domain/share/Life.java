package dev.shareledger.domain.share;

import dev.shareledger.domain.quantity.Quantity;
import dev.shareledger.domain.value.Sorted;
import dev.shareledger.domain.value.Sparse;
import java.time.Instant;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * All that has become of a share since its grant. Events carry it whole.
 *
 * @param phase its state as last known, so never {@code UNKNOWN}
 * @param generation rises whenever the driver is asked to set something else, or to try again
 * @param reported whether a driver has spoken of it, and so may hold it on any node
 * @param held whether a driver has ever enforced it
 * @param bound whether all of its binding conditions have been true
 * @param limits as last reported
 * @param retryAt null on a failure that is final
 * @param formerly the size that lost the last resize, by which a late report is known
 * @param releasingSince from when the driver is to let go
 * @param leakAt when that wait becomes a finding
 * @param freeAt when a driver that stops by itself has surely done so
 */
public record Life(
    ShareState phase,
    long generation,
    @Sparse boolean reported,
    @Sparse boolean held,
    @Sparse boolean used,
    @Sparse boolean bound,
    @Nullable Map<String, Quantity> limits,
    @Sparse int failures,
    @Nullable String message,
    @Nullable Instant retryAt,
    @Nullable Resize resize,
    @Nullable Map<String, Quantity> formerly,
    @Nullable Instant releasingSince,
    @Nullable Instant leakAt,
    @Nullable Instant lostAt,
    @Nullable Instant freeAt,
    @Sparse List<Flag> flags,
    @Sparse boolean freed) {

  public static final Life FRESH = new Editor().life();

  public Life {
    limits = limits == null ? null : Sorted.copyOf(limits);
    formerly = formerly == null ? null : Sorted.copyOf(formerly);
    flags = List.copyOf(flags);
  }

  public ShareState state() {
    return lostAt == null ? phase : ShareState.UNKNOWN;
  }

  /** The resize that the driver is asked to make now, if any. */
  public @Nullable Resize resizing() {
    return resize == null || resize.until() == null ? null : resize;
  }

  public boolean failedForGood() {
    return phase == ShareState.FAILED && retryAt == null;
  }

  /** Once it is charged no more. A final failure stays in view. */
  public Life ended() {
    return edit(
        life -> {
          life.phase = failedForGood() ? ShareState.FAILED : ShareState.RELEASED;
          life.retryAt = null;
          life.resize = null;
          life.leakAt = null;
          life.lostAt = null;
          life.freeAt = null;
          life.flags.clear();
          life.freed = true;
        });
  }

  public Life edit(Consumer<Editor> change) {
    Editor editor = new Editor(this);
    change.accept(editor);
    return editor.life();
  }

  /** A copy whose fields can be set. */
  public static final class Editor {
    public ShareState phase = ShareState.ALLOCATED;
    public long generation = 1;
    public boolean reported;
    public boolean held;
    public boolean used;
    public boolean bound;
    public @Nullable Map<String, Quantity> limits;
    public int failures;
    public @Nullable String message;
    public @Nullable Instant retryAt;
    public @Nullable Resize resize;
    public @Nullable Map<String, Quantity> formerly;
    public @Nullable Instant releasingSince;
    public @Nullable Instant leakAt;
    public @Nullable Instant lostAt;
    public @Nullable Instant freeAt;
    public final Set<Flag> flags = EnumSet.noneOf(Flag.class);
    private boolean freed;

    private Editor() {}

    private Editor(Life life) {
      phase = life.phase;
      generation = life.generation;
      reported = life.reported;
      held = life.held;
      used = life.used;
      bound = life.bound;
      limits = life.limits;
      failures = life.failures;
      message = life.message;
      retryAt = life.retryAt;
      resize = life.resize;
      formerly = life.formerly;
      releasingSince = life.releasingSince;
      leakAt = life.leakAt;
      lostAt = life.lostAt;
      freeAt = life.freeAt;
      flags.addAll(life.flags);
      freed = life.freed;
    }

    private Life life() {
      return new Life(
          phase,
          generation,
          reported,
          held,
          used,
          bound,
          limits,
          failures,
          message,
          retryAt,
          resize,
          formerly,
          releasingSince,
          leakAt,
          lostAt,
          freeAt,
          List.copyOf(flags),
          freed);
    }
  }
}
