package dev.shareledger.domain.inventory;

import static java.util.Objects.requireNonNullElse;

import dev.shareledger.domain.share.ShareTerms;
import dev.shareledger.domain.value.Sparse;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Who may use a class, and what becomes of its shares. docs/tenants.md has each setting.
 *
 * @param namespaces names, or prefixes that end in {@code *}; null for all
 * @param configNamespaces the same, for those that may pass driver config
 * @param isolated whether each of its devices serves one tenant at a time, whichever class a claim
 *     names
 * @param sharing null to go by the cluster's setting
 * @param selfStopSeconds the margin after a lease, if its driver stops by itself when that ends
 * @param requeue whether a claim that loses its device goes back to the queue
 */
public record ClassPolicy(
    @Nullable List<String> namespaces,
    @Nullable List<String> configNamespaces,
    @Nullable List<String> readableAttributes,
    @Nullable List<String> readableCapacities,
    @Sparse boolean isolated,
    @Nullable Sharing sharing,
    @Sparse boolean limitsEnforced,
    @Nullable Long selfStopSeconds,
    @Nullable Long enforceSeconds,
    @Nullable Long useSeconds,
    @Sparse boolean releaseIdle,
    @Nullable Long bindingSeconds,
    @Nullable Long resizeSeconds,
    @Nullable Long attempts,
    @Sparse boolean requeue) {

  public static final ClassPolicy NONE =
      new ClassPolicy(
          null, null, null, null, false, null, false, null, null, null, false, null, null, null,
          false);

  private static final long USUAL_BINDING_SECONDS = 600;
  private static final long USUAL_RESIZE_SECONDS = 300;
  private static final long USUAL_ATTEMPTS = 3;

  public boolean admits(String namespace) {
    return lists(namespaces, namespace);
  }

  public boolean admitsConfigOf(String namespace) {
    return lists(configNamespaces, namespace);
  }

  private static boolean lists(@Nullable List<String> patterns, String namespace) {
    return patterns == null
        || patterns.stream()
            .anyMatch(
                each ->
                    each.endsWith("*")
                        ? namespace.startsWith(each.substring(0, each.length() - 1))
                        : namespace.equals(each));
  }

  public Visibility visibility() {
    return new Visibility(readableAttributes, readableCapacities);
  }

  public long resizeSecondsOrUsual() {
    return requireNonNullElse(resizeSeconds, USUAL_RESIZE_SECONDS);
  }

  public long attemptsOrUsual() {
    return requireNonNullElse(attempts, USUAL_ATTEMPTS);
  }

  /** For a new share with these capacities. */
  public ShareTerms termsFor(String driver, Set<String> capacities, boolean hasBindingConditions) {
    List<String> hidden =
        readableCapacities == null
            ? List.of()
            : capacities.stream()
                .filter(name -> !visibility().showsCapacity(driver, name))
                .sorted()
                .toList();
    return new ShareTerms(
        limitsEnforced,
        enforceSeconds,
        useSeconds,
        releaseIdle,
        hasBindingConditions ? requireNonNullElse(bindingSeconds, USUAL_BINDING_SECONDS) : null,
        hidden);
  }
}
