package dev.shareledger.mirror.watch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import dev.shareledger.mirror.feed.Batch;
import dev.shareledger.mirror.feed.News;
import dev.shareledger.mirror.objects.MirroredKind;
import java.util.List;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class BacklogTest {
  private static final News LARGE = new News.Seen(new byte[Backlog.MAX_BYTES / 4], false);

  @Test
  void aFullBacklogHoldsItsWatchBackAndIsLateFromItsOldestNews() throws Exception {
    Backlog backlog = new Backlog();
    for (int i = 0; i < 4; i++) {
      backlog.put(LARGE);
    }
    long oldest = backlog.waitingSinceNanos();
    Thread watch =
        new Thread(() -> assertThatCode(() -> backlog.put(LARGE)).doesNotThrowAnyException());
    watch.start();
    while (watch.isAlive() && watch.getState() != Thread.State.WAITING) {
      Thread.onSpinWait();
    }
    assertThat(watch.isAlive()).isTrue();

    assertThat(backlog.drainTo(new Batch())).isFalse();
    watch.join();

    assertThat(backlog.waitingSinceNanos()).isEqualTo(oldest);
  }

  @Test
  void nothingFollowsAListOfNamesInItsBatch() throws InterruptedException {
    Backlog backlog = new Backlog();
    backlog.put(new News.Listed("Pod", "", null, List.of()));
    backlog.put(new News.Seen(new byte[2], false));

    assertThat(backlog.drainTo(new Batch())).isFalse();
    assertThat(backlog.drainTo(new Batch())).isTrue();
  }

  @Test
  void theRangesOfALongListLeaveNoNameOut() {
    SortedSet<String> keys =
        IntStream.range(10_000, 22_000)
            .mapToObj(Integer::toString)
            .collect(Collectors.toCollection(TreeSet::new));

    assertThat(News.Listed.covering(MirroredKind.POD, keys))
        .map(range -> range.after() + ".." + range.through() + " " + range.keys().size())
        .containsExactly("..14999 5000", "14999..19999 5000", "19999..null 2000");
  }
}
