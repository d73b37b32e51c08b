package dev.shareledger.audit.capacity;

import dev.shareledger.domain.quantity.Quantity;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;

/**
 * One capacity of a device, or of several.
 *
 * @param largest the most that one more share can have
 * @param stranded the part of what is free that no run of valid claims can take
 * @param unschedulable the part of that which is on a node or in a pool that is ruled out
 */
record Figures(
    Quantity total,
    Quantity allocated,
    Quantity free,
    Quantity largest,
    Quantity stranded,
    Quantity unschedulable) {
  Figures plus(Figures other) {
    return new Figures(
        total.plus(other.total),
        allocated.plus(other.allocated),
        free.plus(other.free),
        largest.max(other.largest),
        stranded.plus(other.stranded),
        unschedulable.plus(other.unschedulable));
  }

  void write(JsonGenerator out, @Nullable Target target) {
    out.writeStartObject();
    out.writePOJOProperty("total", total);
    out.writePOJOProperty("allocated", allocated);
    out.writePOJOProperty("free", free);
    out.writePOJOProperty("largest", largest);
    out.writePOJOProperty("stranded", stranded);
    out.writePOJOProperty("unschedulable", unschedulable);
    if (target != null) {
      out.writePOJOProperty("target", target.of(total));
      out.writePOJOProperty("headroom", target.of(total).minus(allocated));
    }
    out.writeEndObject();
  }
}
