/** Reads Kubernetes manifests into the domain's records, and writes them back. */
@NullMarked
package dev.shareledger.manifests;

import org.jspecify.annotations.NullMarked;
