/** Reads and writes the kinds that are applied. */
@NullMarked
package dev.shareledger.manifests.inventory;

import org.jspecify.annotations.NullMarked;
