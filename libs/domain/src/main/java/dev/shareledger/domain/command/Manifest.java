package dev.shareledger.domain.command;

import dev.shareledger.domain.inventory.InventoryObject;
import org.jspecify.annotations.Nullable;

/**
 * One object to apply.
 *
 * @param uid the UID that the user gave, if any
 * @param source how errors name it, such as {@code document 2 (Node/node-a)}
 */
public record Manifest(InventoryObject object, @Nullable String uid, String source) {}
