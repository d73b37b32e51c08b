package dev.shareledger.projection.views;

import dev.shareledger.domain.event.VolumeEvent;
import dev.shareledger.domain.volume.VolumeLimit;
import dev.shareledger.store.view.Finding;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The findings that the event of a volume limit or an attachment declares. */
final class VolumeCheck {
  static final Set<Finding.Kind> KINDS =
      EnumSet.of(
          Finding.Kind.VOLUME_OVERCOMMIT,
          Finding.Kind.VOLUME_LIMIT_UNKNOWN,
          Finding.Kind.DRIVER_ROLLBACK);

  private VolumeCheck() {}

  static String subjectOf(VolumeLimit limit) {
    return "volumes:" + limit.node() + ":" + limit.driver();
  }

  static List<Finding> findings(VolumeEvent event) {
    List<Finding> found = new ArrayList<>(0);
    if (event.forgetsLimit()) {
      return found;
    }
    VolumeLimit limit = event.limit();
    String title = limit.driver() + " on " + limit.node();
    if (limit.count() != null && limit.over() > 0) {
      long used = limit.count() + limit.over();
      found.add(
          finding(
              Finding.Kind.VOLUME_OVERCOMMIT,
              limit,
              "The limit of "
                  + title
                  + " is "
                  + limit.count()
                  + ", but "
                  + used
                  + " volumes are in use: "
                  + limit.over()
                  + " over.",
              Map.of(
                  "total",
                  limit.count().toString(),
                  "allocated",
                  Long.toString(used),
                  "excess",
                  Long.toString(limit.over()))));
    }
    if (limit.state() == VolumeLimit.State.EXPIRED
        || limit.state() == VolumeLimit.State.EXHAUSTED) {
      found.add(
          finding(
              Finding.Kind.VOLUME_LIMIT_UNKNOWN,
              limit,
              "The limit of "
                  + title
                  + (limit.state() == VolumeLimit.State.EXPIRED
                      ? " has expired."
                      : " was disproved by a failed attach."),
              Map.of("blocker", "The driver has not reported since.")));
    }
    if (limit.rollback() != null) {
      found.add(
          finding(
              Finding.Kind.DRIVER_ROLLBACK,
              limit,
              title
                  + " has gone back to version "
                  + limit.rollback().driverVersion()
                  + ", and its reports are refused.",
              Map.of("blocker", "No operator has accepted the rollback.")));
    }
    return found;
  }

  private static Finding finding(
      Finding.Kind kind, VolumeLimit limit, String detail, Map<String, String> more) {
    Map<String, String> facts = new HashMap<>(more);
    facts.put("node", limit.node());
    facts.put("driver", limit.driver());
    return new Finding(kind, subjectOf(limit), null, detail, facts);
  }
}
