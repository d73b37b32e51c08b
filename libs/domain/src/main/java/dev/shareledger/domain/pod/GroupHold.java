package dev.shareledger.domain.pod;

/** A claim that a PodGroup holds until it is deleted, with or without pods. */
public record GroupHold(String namespace, Berth.Use use) {}
