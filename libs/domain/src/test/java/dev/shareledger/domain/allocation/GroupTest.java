package dev.shareledger.domain.allocation;

import static dev.shareledger.domain.fixture.Fleet.GPU;
import static dev.shareledger.domain.fixture.Fleet.shareable;
import static org.assertj.core.api.Assertions.assertThat;

import dev.shareledger.domain.device.Device;
import dev.shareledger.domain.quantity.Quantity;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The trees against a plain sorted map, at sizes that the random fleets do not reach. */
class GroupTest {
  private static final List<String> NAMES = List.of("a", "b", "c");

  private final TreeMap<Member, Member> plain = new TreeMap<>(Member::compareOrder);
  private Group group;

  private void open(int capacities) {
    Device device =
        shareable(
            "d",
            NAMES.stream().limit(capacities).map(name -> name + "=100").toArray(String[]::new));
    group =
        new Group(
            new Condition(
                GPU,
                device.capacity(),
                true,
                true,
                List.of(),
                null,
                false,
                false,
                false,
                false,
                false,
                null));
  }

  private Member member(String node, int place, List<Quantity> left) {
    return new Member(null, node, place, group, new Standing(group.condition(), left, List.of()));
  }

  /** Adds the member, or else removes or replaces the one in its place. */
  private void change(Member member, boolean remove) {
    Member old = plain.remove(member);
    if (old != null && remove) {
      group.remove(old);
      return;
    }
    plain.put(member, member);
    if (old == null) {
      group.add(member);
    } else {
      group.replace(old, member);
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3})
  void findsWhatAScanFinds(int capacities) {
    SplittableRandom random = new SplittableRandom(capacities);
    open(capacities);
    for (int step = 0; step < 3_000; step++) {
      change(
          member("n" + random.nextInt(100), random.nextInt(4), draw(random, capacities, 100)),
          random.nextBoolean());
      String from = "n" + random.nextInt(100);
      List<Quantity> needed = draw(random, capacities, random.nextInt(80, 110));
      List<Member> fitting =
          plain.values().stream().filter(each -> Amounts.covers(each.left(), needed)).toList();

      assertThat(group.size()).isEqualTo(plain.size());
      assertThat(group.countWith(needed)).isEqualTo(fitting.size());
      assertThat(group.members().firstFrom(from, needed))
          .isEqualTo(
              fitting.stream()
                  .filter(each -> each.key().compareTo(from) >= 0)
                  .findFirst()
                  .orElse(null));
      if (step % 8 == 0) {
        Map<String, Quantity> asked =
            IntStream.range(0, capacities)
                .boxed()
                .collect(Collectors.toMap(NAMES::get, needed::get));
        Comparator<Member> byGap =
            Comparator.comparing(
                each -> group.condition().gap(asked, each.left()), Gap.NARROWEST_FIRST);
        assertThat(group.members().nearest(left -> group.condition().gap(asked, left), 3))
            .isEqualTo(plain.values().stream().sorted(byGap).limit(3).toList());
      }
    }
  }

  @Test
  void passesOverExactlyTheNodesWhereTooFewDevicesHaveRoom() {
    SplittableRandom random = new SplittableRandom(7);
    open(1);
    for (int step = 0; step < 2_000; step++) {
      change(
          member(
              "n" + random.nextInt(10),
              random.nextInt(8),
              List.of(Quantity.of(random.nextInt(10)))),
          random.nextInt(4) == 0);
      String from = "n" + random.nextInt(10);
      int wanted = random.nextInt(1, 9);
      List<Quantity> needed = List.of(Quantity.of(random.nextInt(6)));
      List<String> nodes =
          plain.values().stream()
              .filter(each -> Amounts.covers(each.left(), needed))
              .map(Member::key)
              .toList();

      assertThat(group.keyFrom(from, wanted, needed))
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
    open(0);
    // An unbalanced tree would overflow the stack.
    for (int place = 1; place < 40_000; place++) {
      group.add(member("n", place, List.of()));
      group.add(member("n", -place, List.of()));
    }
    assertThat(group.members().firstFrom("", List.of()).place()).isEqualTo(-39_999);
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
