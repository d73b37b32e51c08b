package dev.shareledger.cli.simulate;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.shareledger.domain.quantity.Quantity;
import java.time.Duration;
import java.util.Locale;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * How a simulated driver misbehaves.
 *
 * @param delay before each thing that it sets up or takes away
 * @param failure null if it never fails
 * @param rate the part of its attempts that fail, from 0 to 1
 * @param wrongLimits whether it sets twice what was granted
 * @param unused whether no workload ever touches its shares
 */
public record Conduct(
    Duration delay,
    @Nullable Mode failure,
    double rate,
    long seed,
    boolean wrongLimits,
    boolean unused,
    PodConduct pods,
    StorageConduct storage) {
  public static final Conduct FAULTLESS = slow(Duration.ZERO);

  /** What fails, and how. */
  public enum Mode {
    RETRYABLE,
    TERMINAL,
    RESIZES,
    BINDING;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  public static Conduct slow(Duration delay) {
    return new Conduct(delay, null, 1, 0, false, false, PodConduct.HEALTHY, StorageConduct.QUIET);
  }

  public static Conduct of(PodConduct pods) {
    return new Conduct(Duration.ZERO, null, 1, 0, false, false, pods, StorageConduct.QUIET);
  }

  public static Conduct of(StorageConduct storage) {
    return new Conduct(Duration.ZERO, null, 1, 0, false, false, PodConduct.HEALTHY, storage);
  }

  public static Conduct failing(Mode failure) {
    return new Conduct(
        Duration.ZERO, failure, 1, 0, false, false, PodConduct.HEALTHY, StorageConduct.QUIET);
  }

  /**
   * Goes by names, as ShareIDs are random: a seed picks the same attempts in every run and order.
   */
  boolean strikes(Assignment share) {
    boolean exposed =
        failure != null
            && switch (failure) {
              case RETRYABLE, TERMINAL -> share.isResize() || !share.isEnforced();
              case RESIZES -> share.isResize();
              case BINDING -> !share.isEnforced() && !share.failureConditions().isEmpty();
            };
    long attempt =
        UUID.nameUUIDFromBytes(
                (seed + " " + share.title() + " " + share.generation()).getBytes(UTF_8))
            .getMostSignificantBits();
    return exposed && new SplittableRandom(attempt).nextDouble() < rate;
  }

  /** What the driver really sets when it is asked for these amounts. */
  Map<String, String> limitsFor(Map<String, String> granted) {
    Map<String, String> limits = new TreeMap<>(granted);
    if (wrongLimits) {
      limits.replaceAll((name, amount) -> twice(amount));
    }
    return limits;
  }

  static String twice(String amount) {
    return Quantity.parse(amount).plus(Quantity.parse(amount)).toString();
  }
}
