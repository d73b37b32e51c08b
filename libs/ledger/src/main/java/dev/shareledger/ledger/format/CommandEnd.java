package dev.shareledger.ledger.format;

import dev.shareledger.ledger.tree.Hash;
import org.jspecify.annotations.Nullable;

/**
 * Marks a command's last event. With these hashes a retry can be recognised from the log alone.
 *
 * @param keyHash null if the command had no idempotency key
 */
public record CommandEnd(@Nullable Hash keyHash, Hash requestHash) {}
