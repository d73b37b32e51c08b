package dev.shareledger.mirror.feed;

import dev.shareledger.domain.mirror.FeedGap;
import dev.shareledger.mirror.objects.MirroredKind;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedSet;
import org.jspecify.annotations.Nullable;

/** Something to tell the ledger. */
public sealed interface News {
  /** About how much memory it takes. */
  int bytes();

  /** An object as it now is, or as it was when it was deleted. */
  record Seen(byte[] json, boolean deleted) implements News {
    @Override
    public int bytes() {
      return json.length;
    }
  }

  /** All the names that a kind has after one, and up to another or to the end. */
  record Listed(String kind, String after, @Nullable String through, List<String> keys)
      implements News {
    private static final int KEYS_AT_A_TIME = 5_000;

    /** Ranges that together cover every name there could be. */
    public static List<Listed> covering(MirroredKind kind, SortedSet<String> all) {
      List<String> keys = List.copyOf(all);
      List<Listed> ranges = new ArrayList<>();
      for (int from = 0; from == 0 || from < keys.size(); from += KEYS_AT_A_TIME) {
        int to = Math.min(keys.size(), from + KEYS_AT_A_TIME);
        ranges.add(
            new Listed(
                kind.name(),
                from == 0 ? "" : keys.get(from - 1),
                to == keys.size() ? null : keys.get(to - 1),
                keys.subList(from, to)));
      }
      return ranges;
    }

    @Override
    public int bytes() {
      return 64 * (keys.size() + 1);
    }
  }

  /** The mirror has not kept up since a reading of {@link System#nanoTime}. */
  record Behind(long sinceNanos, FeedGap.Cause cause, String detail) implements News {
    public Duration length() {
      return Duration.ofNanos(System.nanoTime() - sinceNanos);
    }

    @Override
    public int bytes() {
      return 64 + detail.length();
    }
  }
}
