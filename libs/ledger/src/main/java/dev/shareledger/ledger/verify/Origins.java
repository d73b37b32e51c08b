package dev.shareledger.ledger.verify;

import dev.shareledger.domain.event.OriginChanged;
import dev.shareledger.ledger.format.RecordedEvent;
import dev.shareledger.ledger.proof.Checkpoint;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The origins under which a log has gone. Only an {@code origin.changed} event may begin one. */
final class Origins {
  private final Map<String, Long> ends = new HashMap<>();
  private final List<Verdict.OriginChange> changes = new ArrayList<>();
  private @Nullable String current;
  private @Nullable Fault fault;

  void add(Gist gist, @Nullable RecordedEvent recorded) {
    String origin = gist.origin();
    boolean announced = false;
    if (recorded != null && recorded.event() instanceof OriginChanged change) {
      announced = true;
      changes.add(new Verdict.OriginChange(recorded.envelope(), change));
    }
    if (current != null && !current.equals(origin)) {
      ends.put(current, gist.position());
      if (fault == null && !announced) {
        fault =
            Fault.at(
                Fault.Kind.WRONG_ORIGIN,
                gist.position(),
                "The source changes from "
                    + current
                    + " to "
                    + origin
                    + " without an origin.changed event.");
      }
    }
    if (fault == null && !origin.equals(current) && ends.containsKey(origin)) {
      fault =
          Fault.at(
              Fault.Kind.WRONG_ORIGIN,
              gist.position(),
              "The log goes back to " + origin + ", which it had left for good.");
    }
    current = origin;
  }

  @Nullable String current() {
    return current;
  }

  @Nullable Fault fault() {
    return fault;
  }

  List<Verdict.OriginChange> changes() {
    return List.copyOf(changes);
  }

  boolean has(String origin) {
    return origin.equals(current) || ends.containsKey(origin);
  }

  /** Whether the checkpoint reaches past the point at which the log left its origin. */
  boolean supersedes(Checkpoint checkpoint) {
    return checkpoint.size() > ends.getOrDefault(checkpoint.origin(), Long.MAX_VALUE);
  }
}
