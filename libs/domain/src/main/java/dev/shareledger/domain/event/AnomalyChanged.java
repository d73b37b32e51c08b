package dev.shareledger.domain.event;

import static java.util.Objects.requireNonNull;

import dev.shareledger.domain.inventory.Kind;
import dev.shareledger.domain.mirror.Anomaly;
import dev.shareledger.domain.mirror.ObjectRef;
import org.jspecify.annotations.Nullable;

/** An anomaly was found, has other facts than before, or is over. */
public record AnomalyChanged(Anomaly anomaly, boolean present) implements MirrorEvent {
  @Override
  public @Nullable String tenant() {
    return anomaly.object().namespace();
  }

  @Override
  public String subject() {
    ObjectRef object = anomaly.object();
    Kind kind = Kind.named(object.kind());
    if (kind != null) {
      return Subjects.ofObject(kind, object.key());
    }
    String namespace = requireNonNull(object.namespace());
    return object.kind().equals(ObjectRef.POD)
        ? Subjects.ofPod(namespace, object.name())
        : Subjects.ofClaim(namespace, object.name());
  }
}
