package dev.shareledger.audit.capacity;

import dev.shareledger.domain.quantity.Quantity;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;

/**
 * One resource of a node, or of several.
 *
 * @param awaited what deferred resizes wait for
 * @param unschedulable the part of what is free that is on nodes which are not open
 */
record NodeFigures(
    Quantity total, Quantity allocated, Quantity awaited, Quantity free, Quantity unschedulable) {
  static NodeFigures of(Quantity total, Quantity allocated, Quantity awaited, boolean open) {
    Quantity free = total.minus(allocated).minus(awaited).max(Quantity.ZERO);
    return new NodeFigures(total, allocated, awaited, free, open ? Quantity.ZERO : free);
  }

  NodeFigures plus(NodeFigures other) {
    return new NodeFigures(
        total.plus(other.total),
        allocated.plus(other.allocated),
        awaited.plus(other.awaited),
        free.plus(other.free),
        unschedulable.plus(other.unschedulable));
  }

  void write(JsonGenerator out, @Nullable Target target) {
    out.writeStartObject();
    out.writePOJOProperty("total", total);
    out.writePOJOProperty("allocated", allocated);
    out.writePOJOProperty("awaited", awaited);
    out.writePOJOProperty("free", free);
    out.writePOJOProperty("unschedulable", unschedulable);
    if (target != null) {
      Quantity goal = target.of(total);
      out.writePOJOProperty("target", goal);
      out.writePOJOProperty("headroom", goal.minus(allocated));
    }
    out.writeEndObject();
  }
}
