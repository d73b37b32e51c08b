package dev.shareledger.domain.refusal;

import dev.shareledger.domain.quantity.Quantity;

/** One limit of a ResourceQuota that a command would pass. */
public record QuotaExcess(
    String quota, String key, Quantity hard, Quantity used, Quantity needed) {}
