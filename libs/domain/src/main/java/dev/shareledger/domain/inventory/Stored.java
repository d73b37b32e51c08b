package dev.shareledger.domain.inventory;

import java.time.Instant;

/**
 * An applied object with what the ledger knows of it.
 *
 * @param version the position of the event that last changed it
 */
public record Stored<T extends InventoryObject>(
    T object, String uid, Instant createdAt, long version) {}
