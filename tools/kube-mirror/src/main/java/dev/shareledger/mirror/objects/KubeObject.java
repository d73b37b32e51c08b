package dev.shareledger.mirror.objects;

/**
 * One object, or a list without its items. What it does not say is empty.
 *
 * @param holds whether it is a claim that is allocated, or a pod that has not ended
 * @param json what the ledger is sent; it has no resource version, so equal states are equal bytes
 */
public record KubeObject(
    String kind,
    String apiVersion,
    String namespace,
    String name,
    String uid,
    String resourceVersion,
    boolean holds,
    byte[] json) {}
