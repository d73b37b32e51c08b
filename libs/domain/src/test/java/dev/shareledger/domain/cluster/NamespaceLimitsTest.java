package dev.shareledger.domain.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.shareledger.domain.command.Outcome;
import dev.shareledger.domain.fixture.Fleet;
import dev.shareledger.domain.fixture.TestCluster;
import dev.shareledger.domain.inventory.ClaimTemplate;
import dev.shareledger.domain.inventory.DisruptionBudget;
import dev.shareledger.domain.inventory.InventoryObject;
import dev.shareledger.domain.inventory.LimitRange;
import dev.shareledger.domain.inventory.PodGroup;
import dev.shareledger.domain.inventory.ResourceQuota;
import dev.shareledger.domain.inventory.VolumeClaim;
import dev.shareledger.domain.value.FieldError;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class NamespaceLimitsTest {
  private final TestCluster cluster = new TestCluster();

  private static Arguments limit(
      int most, String things, BiFunction<String, String, InventoryObject> make) {
    return arguments(most, things, make);
  }

  static Stream<Arguments> limits() {
    return Stream.of(
        limit(
            32,
            "quotas",
            (in, name) -> new ResourceQuota(in, name, Map.of(), Fleet.amounts("pods=9"))),
        limit(32, "limit ranges", (in, name) -> new LimitRange(in, name, Map.of(), List.of())),
        limit(
            1_000,
            "templates",
            (in, name) ->
                new ClaimTemplate(
                    in, name, Map.of(), Map.of(), Fleet.claim(Fleet.gpu("memory=4")))),
        limit(
            1_000,
            "disruption budgets",
            (in, name) -> new DisruptionBudget(in, name, Map.of(), List.of(), "3", null)),
        limit(10_000, "pod groups", (in, name) -> new PodGroup(in, name, Map.of(), List.of(), 2)),
        limit(
            50_000,
            "volume claims",
            (in, name) -> new VolumeClaim(in, name, Map.of(), "", "v", false)));
  }

  @ParameterizedTest(name = "{0} {1}")
  @MethodSource("limits")
  void aNamespaceTakesSoManyAndNoMore(
      int most, String things, BiFunction<String, String, InventoryObject> make) {
    cluster.apply(
        IntStream.range(1, most)
            .mapToObj(each -> make.apply("ml", "n" + each))
            .toArray(InventoryObject[]::new));
    int recorded = cluster.events().size();

    assertThat(cluster.apply(make.apply("ml", "last"), make.apply("ml", "extra")))
        .isInstanceOfSatisfying(
            Outcome.Invalid.class,
            invalid ->
                assertThat(invalid.errors())
                    .extracting(FieldError::detail)
                    .containsExactly(
                        "\"extra\" would pass the limit of "
                            + most
                            + " "
                            + things
                            + " in a namespace"));
    assertThat(cluster.events()).hasSize(recorded);

    assertThat(
            cluster.apply(
                make.apply("ml", "last"), make.apply("ml", "n1"), make.apply("web", "extra")))
        .isInstanceOf(Outcome.Applied.class);
    assertThat(cluster.apply(make.apply("ml", "extra"))).isInstanceOf(Outcome.Invalid.class);
    cluster.delete(make.apply("ml", "n1").kind(), make.apply("ml", "n1").key());
    assertThat(cluster.apply(make.apply("ml", "extra"))).isInstanceOf(Outcome.Applied.class);
  }
}
