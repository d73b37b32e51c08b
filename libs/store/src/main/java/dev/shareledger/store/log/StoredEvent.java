package dev.shareledger.store.log;

/** An event's position and its bytes, exactly as they were hashed. */
public record StoredEvent(long position, byte[] body) {}
