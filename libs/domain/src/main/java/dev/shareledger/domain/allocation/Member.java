package dev.shareledger.domain.allocation;

import dev.shareledger.domain.quantity.Quantity;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A selected device, as it stands now.
 *
 * @param place its index among the selected devices of its node
 * @param selectorError why a selector failed on it, if one did
 */
record Member(
    Offer offer, int place, Group group, List<Quantity> left, @Nullable String selectorError) {

  /** The order in which devices are tried. */
  int compareOrder(Member other) {
    int byNode = offer.node().compareTo(other.offer.node());
    return byNode == 0 ? Integer.compare(place, other.place) : byNode;
  }
}
