package dev.shareledger.e2e.audit;

import static dev.shareledger.e2e.support.Cluster.column;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** The property tests mean little unless their history has every kind of thing in it. */
class RandomHistoryIT {
  @Test
  void holdsEveryKindOfEventAndShare() {
    List<JsonNode> events = RandomHistory.shared().events();

    assertThat(events)
        .map(RandomHistory::type)
        .contains(
            "share.allocated",
            "share.released",
            "claim.refused",
            "deletion.refused",
            "resourceslice.deleted",
            "node.deleted",
            "share.enforced",
            "share.failed",
            "share.releasing",
            "share.unknown",
            "share.recovered",
            "share.flagged",
            "share.resizing",
            "share.resized",
            "allocation.ended",
            "claim.renewed",
            "resize.refused",
            "node.lost",
            "node.fenced",
            "node.drained",
            "orphan.reported",
            "reclaiming.halted");
    List<JsonNode> grants =
        events.stream()
            .filter(event -> RandomHistory.type(event).equals("share.allocated"))
            .toList();
    assertThat(grants)
        .hasSizeGreaterThan(30)
        .anyMatch(grant -> grant.at("/data/shares").size() > 1);
    assertThat(column(grants, "/tenant")).containsAll(RandomHistory.TENANTS);
    assertThat(column(grants, "/actor")).containsAll(RandomHistory.ACTORS);
    assertThat(column(grants, "/data/shares/0/shared")).contains("true", "false");
    assertThat(column(grants, "/data/shares/0/deviceClass")).containsAll(RandomHistory.CLASSES);
  }
}
