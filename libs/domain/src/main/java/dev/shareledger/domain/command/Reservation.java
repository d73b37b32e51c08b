package dev.shareledger.domain.command;

/**
 * One entry of a claim's {@code reservedFor}.
 *
 * @param group whether it is a PodGroup, and not a pod
 */
public record Reservation(boolean group, String name, String uid) {}
