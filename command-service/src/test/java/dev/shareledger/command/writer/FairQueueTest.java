package dev.shareledger.command.writer;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class FairQueueTest {
  private final FairQueue<String> queue = new FairQueue<>();

  private static String tenantOf(String item) {
    return item.substring(0, 1);
  }

  private void add(String... items) {
    Stream.of(items).forEach(item -> queue.add(tenantOf(item), item));
  }

  @Test
  void tenantsTakeTurnsAndEachKeepsItsOrder() {
    add("a1", "a2", "a3", "b1", "c1", "b2");

    assertThat(queue.take(4)).containsExactly("a1", "b1", "c1", "a2");
    assertThat(queue.take(4)).containsExactly("b2", "a3");
    assertThat(queue.isEmpty()).isTrue();
  }

  @Test
  void aTenantWhoseItemsEachEndATurnCannotStarveAnother() {
    add("a1", "a2", "a3", "a4", "a5");
    List<String> served = new ArrayList<>();

    while (!queue.isEmpty()) {
      List<String> taken = queue.take(3);
      served.add(taken.get(0));
      if (served.size() == 1) {
        add("b1");
      }
      queue.putBack(taken.subList(1, taken.size()), FairQueueTest::tenantOf);
    }

    assertThat(served).containsExactly("a1", "a2", "b1", "a3", "a4", "a5");
  }

  @Test
  void onlyAnItemThatStillWaitsCanBeRemoved() {
    add("a1", "a2");
    queue.take(1);

    assertThat(queue.remove("a", "a1")).isFalse();
    assertThat(queue.remove("a", "a2")).isTrue();
    assertThat(queue.isEmpty()).isTrue();
  }
}
