package dev.shareledger.cli.simulate;

import dev.shareledger.domain.volume.Attachment;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * How a simulated node's storage drivers behave.
 *
 * @param limits what each driver reports
 * @param slots how many volumes of a driver really fit; null for any number
 * @param failure with which every attach fails; null if none does
 */
public record StorageConduct(
    Map<String, Long> limits,
    String version,
    @Nullable Long slots,
    Attachment.@Nullable Failure failure) {
  /** It reports no limit, and attaches whatever is granted. */
  public static final StorageConduct QUIET = new StorageConduct(Map.of(), "1.0.0", null, null);

  public StorageConduct {
    limits = Map.copyOf(limits);
  }
}
