package dev.shareledger.audit.capacity;

import dev.shareledger.domain.quantity.Quantity;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;

/**
 * One capacity of a device, or of several.
 *
 * @param overlap what the devices' totals add up to beyond {@code total}, since they share counters
 * @param largest the most that one more share can have
 * @param stranded the part of what is free that no run of valid claims can take
 * @param unschedulable the part of that which is on devices that a node, pool or taint rules out
 * @param fragmented the part of what is free that is on partly used devices
 */
record Figures(
    Quantity total,
    Quantity overlap,
    Quantity reserved,
    Quantity allocated,
    Quantity free,
    Quantity largest,
    Quantity stranded,
    Quantity unschedulable,
    Quantity fragmented) {
  Figures plus(Figures other) {
    return new Figures(
        total.plus(other.total),
        overlap.plus(other.overlap),
        reserved.plus(other.reserved),
        allocated.plus(other.allocated),
        free.plus(other.free),
        largest.max(other.largest),
        stranded.plus(other.stranded),
        unschedulable.plus(other.unschedulable),
        fragmented.plus(other.fragmented));
  }

  void write(JsonGenerator out, @Nullable Target target) {
    out.writeStartObject();
    out.writePOJOProperty("total", total);
    if (!overlap.isZero()) {
      out.writePOJOProperty("overlap", overlap);
    }
    out.writePOJOProperty("reserved", reserved);
    out.writePOJOProperty("allocated", allocated);
    out.writePOJOProperty("free", free);
    out.writePOJOProperty("largest", largest);
    out.writePOJOProperty("stranded", stranded);
    out.writePOJOProperty("unschedulable", unschedulable);
    out.writePOJOProperty("fragmented", fragmented);
    if (target != null) {
      Quantity goal = total.withValue(target.of(total).value().min(total.minus(reserved).value()));
      out.writePOJOProperty("target", goal);
      out.writePOJOProperty("headroom", goal.minus(allocated));
    }
    out.writeEndObject();
  }
}
