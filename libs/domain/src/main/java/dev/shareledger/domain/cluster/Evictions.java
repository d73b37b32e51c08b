package dev.shareledger.domain.cluster;

import dev.shareledger.domain.allocation.Marks;
import dev.shareledger.domain.claim.Claim;
import dev.shareledger.domain.claim.Claims;
import dev.shareledger.domain.claim.Course;
import dev.shareledger.domain.device.SelectorEngine;
import dev.shareledger.domain.value.Page;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Says whom taints are about to evict, and whom those with the effect None would. */
public final class Evictions {
  /**
   * One claim that goes, or would.
   *
   * @param preview whether that is only if its taint became NoExecute now
   */
  public record Entry(Claim claim, Course.Eviction eviction, boolean preview) {
    /** Entries are in the order of this. */
    public String key() {
      return Claims.key(claim.namespace(), claim.name());
    }
  }

  private final ClusterState state;
  private final Marks marks;
  private final @Nullable String rule;
  private final Instant now;

  /** Takes the one rule to go by, or null for all taints. */
  public Evictions(
      ClusterState state, SelectorEngine selectors, @Nullable String rule, Instant now) {
    this.state = state;
    this.marks = new Marks(state.index(), selectors);
    this.rule = rule;
    this.now = now;
  }

  /** Looks at so many claims after a key, so a page may be empty and still have a next. */
  public Page<Entry> page(String after, int claims) {
    Page<Claim> page = state.claims().page(null, after, claims);
    return new Page<>(
        page.items().stream().map(this::entryOf).filter(Objects::nonNull).toList(), page.last());
  }

  private @Nullable Entry entryOf(Claim claim) {
    Course.Eviction real = EvictionDecider.firstOf(claim, device -> wanted(marks.evicting(device)));
    if (real != null) {
      return new Entry(claim, real, false);
    }
    Course.Eviction imagined =
        EvictionDecider.firstOf(claim, device -> wanted(marks.informing(device, now)));
    return imagined == null ? null : new Entry(claim, imagined, true);
  }

  private List<Marks.Mark> wanted(List<Marks.Mark> all) {
    return rule == null ? all : all.stream().filter(mark -> rule.equals(mark.rule())).toList();
  }
}
