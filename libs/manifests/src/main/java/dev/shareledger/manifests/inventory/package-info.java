/** Reads and writes namespaces, nodes, device classes and resource slices. */
@NullMarked
package dev.shareledger.manifests.inventory;

import org.jspecify.annotations.NullMarked;
