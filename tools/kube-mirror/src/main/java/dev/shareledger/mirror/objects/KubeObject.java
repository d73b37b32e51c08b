package dev.shareledger.mirror.objects;

/**
 * One object, or a list without its items. What it does not say is empty.
 *
 * @param json what the ledger is sent; it has no resource version, so equal states are equal bytes
 */
public record KubeObject(
    String kind,
    String apiVersion,
    String namespace,
    String name,
    String uid,
    String resourceVersion,
    byte[] json) {}
