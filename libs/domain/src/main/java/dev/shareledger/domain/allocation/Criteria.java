package dev.shareledger.domain.allocation;

import dev.shareledger.domain.inventory.Visibility;
import java.util.List;

/**
 * All that decides which devices a request selects, and how it sees them.
 *
 * @param visibility what its own selectors may read
 * @param whole whether sharing is off for it
 */
record Criteria(List<String> ofClass, List<String> own, Visibility visibility, boolean whole) {}
