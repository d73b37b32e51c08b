package dev.shareledger.manifests.pod;

import dev.shareledger.domain.rollout.Rollout;
import dev.shareledger.domain.rollout.RolloutPod;
import dev.shareledger.domain.rollout.RolloutSpec;
import dev.shareledger.manifests.schema.Output;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import tools.jackson.core.JsonGenerator;

/** Writes a rollout: the fields of the body that started it, and how it stands. */
public final class RolloutWriter {
  private RolloutWriter() {}

  /** Without its pods it still counts them by state. */
  public static void write(JsonGenerator out, Rollout rollout, boolean withPods) {
    Rollout.Standing standing = rollout.standing();
    List<RolloutPod> members = rollout.members();
    out.writeStartObject();
    out.writeStringProperty("name", rollout.name());
    out.writeStringProperty("namespace", rollout.namespace());
    out.writeStringProperty("uid", rollout.uid());
    out.writeStringProperty("resourceVersion", Long.toString(rollout.version()));
    out.writeStringProperty("requester", rollout.requester());
    Output.textUnlessNull(out, "createdAt", rollout.createdAt());
    spec(out, rollout.spec());
    Output.textUnlessNull(out, "state", standing.state());
    Output.textUnlessNull(out, "message", standing.message());
    out.writeNumberProperty("batch", standing.batch());
    Output.flagIfTrue(out, "approved", standing.approved());
    Output.textUnlessNull(out, "wakeAt", standing.wakeAt());
    out.writeObjectPropertyStart("counts");
    Map<RolloutPod.State, Long> counts = new EnumMap<>(RolloutPod.State.class);
    members.forEach(member -> counts.merge(member.state(), 1L, Long::sum));
    counts.forEach((state, count) -> out.writeNumberProperty(state.toString(), count.longValue()));
    out.writeEndObject();
    if (withPods) {
      Output.objects(
          out,
          "pods",
          IntStream.range(0, members.size()).boxed().toList(),
          index -> member(out, members.get(index), rollout.spec().batchOf(index)));
    }
    out.writeEndObject();
  }

  private static void spec(JsonGenerator out, RolloutSpec spec) {
    Output.map(out, "selector", spec.selector());
    Output.mapUnlessEmpty(out, "nodeSelector", spec.nodeSelector());
    Sizings.write(out, spec.change());
    out.writeNumberProperty("canary", spec.canary());
    out.writeNumberProperty("batchSize", spec.batchSize());
    out.writeNumberProperty("maxConcurrent", spec.maxConcurrent());
    out.writeNumberProperty("timeoutSeconds", spec.timeoutSeconds());
    out.writeNumberProperty("settleSeconds", spec.settleSeconds());
  }

  private static void member(JsonGenerator out, RolloutPod member, int batch) {
    out.writeStringProperty("name", member.pod());
    out.writeStringProperty("uid", member.uid());
    out.writeNumberProperty("batch", batch);
    Output.textUnlessNull(out, "state", member.state());
    Output.textUnlessNull(out, "message", member.message());
    Output.textUnlessNull(out, "until", member.until());
  }
}
