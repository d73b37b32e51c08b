package dev.shareledger.domain.event;

/** An event that only a mirror's log has. */
public sealed interface MirrorEvent extends Event
    permits FeedChanged, ClaimReserved, AnomalyChanged {}
