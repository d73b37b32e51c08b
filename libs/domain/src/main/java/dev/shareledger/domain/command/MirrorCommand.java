package dev.shareledger.domain.command;

import dev.shareledger.domain.mirror.Feed;
import dev.shareledger.domain.mirror.FeedGap;
import dev.shareledger.domain.mirror.ObjectRef;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Something that a mirror is told, or does by itself. */
public sealed interface MirrorCommand extends Command {
  /**
   * Begins a feed in the place of any other, and creates the cluster unless it exists.
   *
   * @param replace whether it may come from another Kubernetes than the last
   */
  record StartFeed(Feed.Source source, boolean replace) implements MirrorCommand {}

  /**
   * One batch of a feed. Its parts take effect in this order, and an empty one is a heartbeat.
   *
   * @param unknownFields those that its objects had, each after its kind
   * @param current whether all that Kubernetes has is now told
   * @param ended whether it is the feed's last
   */
  record Observe(
      String feed,
      @Nullable Behind behind,
      List<Observation> items,
      Set<String> unknownFields,
      @Nullable Listed listed,
      boolean current,
      boolean ended)
      implements MirrorCommand {}

  /**
   * The mirror may have missed something. It gives a length, since its clock is not the ledger's.
   */
  record Behind(Duration length, FeedGap.Cause cause, @Nullable String detail) {}

  /**
   * Within one range of one kind, these objects exist and no others.
   *
   * @param through null for the end
   */
  record Listed(String kind, String after, @Nullable String through, Set<String> keys) {
    public boolean reaches(String key) {
      return through == null || key.compareTo(through) <= 0;
    }
  }

  /** The ledger's own: opens a gap, since the feed has not been heard. */
  record NoteSilence() implements MirrorCommand {}

  /** The ledger's own: holds these pods and claims against the rest of the cluster. */
  record Review(List<ObjectRef> objects) implements MirrorCommand {}
}
