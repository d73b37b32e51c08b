package dev.shareledger.domain.allocation;

import dev.shareledger.domain.quantity.Quantity;
import java.util.Map;

/**
 * A device chosen for a request.
 *
 * @param request the request's index in its claim
 */
record Pick(int request, Offer offer, Map<String, Quantity> granted) {}
