package dev.shareledger.domain.allocation;

import dev.shareledger.domain.quantity.Quantity;
import java.util.List;

/** A selected device, as it stands now. */
record Member(Selected selected, String key, int place, Group group, Standing standing)
    implements Seat {
  Offer offer() {
    return selected.offer();
  }

  @Override
  public List<Quantity> left() {
    return standing.left();
  }
}
