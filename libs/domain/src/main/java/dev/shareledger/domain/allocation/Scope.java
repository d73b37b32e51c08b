package dev.shareledger.domain.allocation;

import dev.shareledger.domain.inventory.NodeChoice;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Where a search looks, and how.
 *
 * @param nodes null for all
 */
record Scope(@Nullable Set<String> nodes, NodeChoice order, View view) {}
