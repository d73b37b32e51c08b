package dev.shareledger.domain.allocation;

import static dev.shareledger.domain.fixture.Fleet.GPU;
import static dev.shareledger.domain.fixture.Fleet.shareable;
import static org.assertj.core.api.Assertions.assertThat;

import dev.shareledger.domain.device.Device;
import dev.shareledger.domain.device.DeviceId;
import dev.shareledger.domain.quantity.Quantity;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The tree against a plain sorted map, at sizes that the random fleets do not reach. */
class GroupTest {
  private static final List<String> NAMES = List.of("a", "b", "c");

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3})
  void findsWhatAScanFinds(int capacities) {
    SplittableRandom random = new SplittableRandom(capacities);
    Device device =
        shareable(
            "d",
            NAMES.stream().limit(capacities).map(name -> name + "=100").toArray(String[]::new));
    Condition condition = new Condition(GPU, device.capacity(), true, null);
    Group group = new Group(condition);
    Set<Member> plain = new TreeSet<>(Member::compareOrder);
    for (int step = 0; step < 4_000; step++) {
      Offer offer =
          new Offer(new DeviceId(GPU, "p", "d"), device, "n" + random.nextInt(100), 0, true);
      Member member =
          new Member(offer, random.nextInt(4), group, draw(random, capacities, 100), null);
      if (plain.remove(member) && random.nextBoolean()) {
        group.remove(member);
      } else {
        plain.add(member);
        group.put(member);
      }
      String from = "n" + random.nextInt(100);
      List<Quantity> needed = draw(random, capacities, random.nextInt(80, 110));
      List<Member> fitting =
          plain.stream().filter(each -> Amounts.covers(each.left(), needed)).toList();

      assertThat(group.size()).isEqualTo(plain.size());
      assertThat(group.firstFrom(from, needed))
          .isEqualTo(
              fitting.stream()
                  .filter(each -> each.offer().node().compareTo(from) >= 0)
                  .findFirst()
                  .orElse(null));
      if (fitting.isEmpty() && !plain.isEmpty() && step % 4 == 0) {
        Map<String, Quantity> asked =
            IntStream.range(0, capacities)
                .boxed()
                .collect(Collectors.toMap(NAMES::get, needed::get));
        Comparator<Member> byGap =
            Comparator.comparing(each -> condition.gap(asked, each.left()), Gap::compareWidth);
        assertThat(group.nearest(left -> condition.gap(asked, left)))
            .usingComparator(byGap)
            .isEqualTo(Collections.min(plain, byGap));
      }
    }
  }

  @Test
  void passesOverExactlyTheNodesThatHaveTooFewDevices() {
    SplittableRandom random = new SplittableRandom(7);
    Device device = shareable("d");
    Group group = new Group(new Condition(GPU, Map.of(), true, null));
    Set<Member> plain = new TreeSet<>(Member::compareOrder);
    for (int step = 0; step < 2_000; step++) {
      Offer offer =
          new Offer(new DeviceId(GPU, "p", "d"), device, "n" + random.nextInt(10), 0, true);
      Member member = new Member(offer, random.nextInt(8), group, List.of(), null);
      // Putting a device that is there already must not count it twice.
      if (plain.remove(member) && random.nextInt(4) > 0) {
        group.remove(member);
      } else {
        plain.add(member);
        group.put(member);
      }
      String from = "n" + random.nextInt(10);
      int wanted = random.nextInt(1, 9);
      List<String> nodes = plain.stream().map(each -> each.offer().node()).toList();

      assertThat(group.nodeFrom(from, wanted, List.of()))
          .as("step %d", step)
          .isEqualTo(
              nodes.stream()
                  .filter(node -> node.compareTo(from) >= 0)
                  .filter(node -> Collections.frequency(nodes, node) >= wanted)
                  .findFirst()
                  .orElse(null));
    }
  }

  @Test
  void staysShallowWhenDevicesArriveInOrder() {
    Device device = shareable("d");
    Group group = new Group(new Condition(GPU, Map.of(), true, null));
    Offer offer = new Offer(new DeviceId(GPU, "p", "d"), device, "n", 0, true);

    // An unbalanced tree would overflow the stack.
    for (int place = 0; place < 40_000; place++) {
      group.put(new Member(offer, place, group, List.of(), null));
      group.put(new Member(offer, -place, group, List.of(), null));
    }

    assertThat(group.firstFrom("", List.of()).place()).isEqualTo(-39_999);
  }

  /** More of one capacity means less of the next, so that few devices outdo each other. */
  private static List<Quantity> draw(SplittableRandom random, int capacities, int total) {
    List<Quantity> amounts = new ArrayList<>();
    int rest = total - random.nextInt(10);
    while (amounts.size() < capacities - 1) {
      int part = random.nextInt(rest + 1);
      amounts.add(Quantity.of(part));
      rest -= part;
    }
    amounts.add(Quantity.of(rest));
    return amounts;
  }
}
