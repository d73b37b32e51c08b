package dev.shareledger.domain.device;

import dev.shareledger.domain.value.Sparse;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Lets a request have a tainted device. Empty text is held as null.
 *
 * @param key null matches any
 * @param exists true for the operator {@code Exists}, false for {@code Equal}
 * @param effect null matches any
 */
public record Toleration(
    @Nullable String key,
    @Sparse boolean exists,
    @Nullable String value,
    @Nullable String effect,
    @Nullable Long tolerationSeconds) {

  public boolean tolerates(Taint taint) {
    return (effect == null || effect.equals(taint.effect()))
        && (key == null || key.equals(taint.key()))
        && (exists || Objects.equals(value, taint.value()));
  }
}
