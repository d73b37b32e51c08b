package dev.shareledger.domain.node;

import org.jspecify.annotations.Nullable;

/**
 * A share that a driver enforces and the ledger does not have.
 *
 * @param node null if the report named none
 */
public record Orphan(@Nullable String node, String shareId) {}
