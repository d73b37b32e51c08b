package dev.shareledger.manifests.cel;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import dev.shareledger.domain.device.Device;
import dev.shareledger.domain.device.SelectorEngine;
import org.jspecify.annotations.Nullable;

/**
 * Compiles and runs device selectors. Safe to share between threads.
 *
 * <p>Reading a manifest compiles its selectors, so the thread that decides finds them cached. The
 * cache never changes a verdict or its count of steps.
 */
public final class CelSelectors implements SelectorEngine {
  // A program takes up to a few hundred bytes for each character of its text.
  private static final long MAX_CACHED_CHARACTERS = 512 << 10;
  private static final int CHARACTERS_PER_ENTRY = 32;

  private final SelectorCompiler compiler = new SelectorCompiler();
  private final LoadingCache<String, Selector> cache =
      Caffeine.newBuilder()
          .maximumWeight(MAX_CACHED_CHARACTERS)
          .<String, Selector>weigher((text, selector) -> CHARACTERS_PER_ENTRY + text.length())
          .executor(Runnable::run)
          .build(compiler::compile);

  public CelSelectors() {}

  /** Why an expression cannot be a selector, in words that follow it; null if it can. */
  public @Nullable String problemWith(String expression) {
    return find(expression) instanceof Selector.Invalid invalid ? invalid.problem() : null;
  }

  @Override
  public Verdict evaluate(String expression, String driver, Device device) {
    return find(expression).evaluate(driver, device);
  }

  private Selector find(String expression) {
    return expression.length() > SelectorCompiler.MAX_BYTES
        ? SelectorCompiler.TOO_LONG
        : cache.get(expression);
  }

  /** Whether a text is an address with its prefix length, as selectors read them. */
  public static boolean isCidr(String text) {
    return NetworkFunctions.isCidr(text);
  }
}
