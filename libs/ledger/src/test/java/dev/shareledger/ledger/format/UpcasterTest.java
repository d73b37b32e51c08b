package dev.shareledger.ledger.format;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.shareledger.domain.event.ClusterCreated;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.node.ObjectNode;

/** No version has been superseded yet, so these make up a past for {@code cluster.created}. */
class UpcasterTest {
  private static final String TODAY = EventTypes.PREFIX + "cluster.created.v1";
  private static final Upcaster RENAMES =
      new Upcaster("oldest", "older", data -> data.set("mode", data.remove("role")));
  private static final Upcaster ADDS =
      new Upcaster(
          "older", TODAY, data -> data.set("settings", data.objectNode().put("added", "later")));
  private static final RecordedEvent UPCAST =
      new RecordedEvent(
          Samples.envelope(0, null), new ClusterCreated("mirror", Map.of("added", "later")));

  private static RecordedEvent read(String type, String data, Upcaster... chain) {
    ObjectNode event =
        Samples.tree(Samples.line("cluster.created.v1"))
            .put("type", type)
            .set("data", Samples.tree(data));
    return new EventReader(List.of(chain)).read(event.toString().getBytes(UTF_8));
  }

  @Test
  void anOldVersionPassesThroughEveryLaterOneInAnyOrderOfListing() {
    assertThat(read("oldest", "{\"role\":\"mirror\"}", RENAMES, ADDS)).isEqualTo(UPCAST);
    assertThat(read("oldest", "{\"role\":\"mirror\"}", ADDS, RENAMES)).isEqualTo(UPCAST);
  }

  @Test
  void aVersionJoinsTheChainAtItsOwnStep() {
    assertThat(read("older", "{\"mode\":\"mirror\"}", RENAMES, ADDS)).isEqualTo(UPCAST);
  }

  @Test
  void todaysVersionIsLeftAlone() {
    assertThat(read(TODAY, "{\"mode\":\"mirror\",\"settings\":{}}", RENAMES, ADDS).event())
        .isEqualTo(new ClusterCreated("mirror", Map.of()));
  }

  @Test
  void aChainThatStopsShortOrLoopsIsRefused() {
    Upcaster back = new Upcaster("older", "oldest", data -> data.put("role", "mirror"));

    assertThatThrownBy(() -> read("oldest", "{\"role\":\"mirror\"}", RENAMES))
        .hasMessageContaining("its type oldest is unknown");
    assertThatThrownBy(() -> read("oldest", "{\"role\":\"mirror\"}", RENAMES, back))
        .hasMessageContaining("its type oldest is unknown");
  }

  @Test
  void aFailingUpcasterNamesTheEvent() {
    Upcaster failing =
        new Upcaster("older", TODAY, data -> data.put("mode", data.get("absent").asString()));

    assertThatThrownBy(() -> read("older", "{}", failing))
        .isInstanceOf(EventReader.UnreadableException.class)
        .hasMessageStartingWith("cannot read event 0: ");
  }

  @Test
  void whatAnUpcasterGivesIsCheckedLikeAnyEvent() {
    assertThatThrownBy(() -> read("older", "{}", ADDS))
        .isInstanceOf(EventReader.UnreadableException.class)
        .hasMessageContaining("mode");
  }

  @Test
  void oneVersionCannotHaveTwoUpcasters() {
    assertThatThrownBy(() -> new EventReader(List.of(ADDS, ADDS)))
        .isInstanceOf(IllegalStateException.class);
  }
}
