/** Reads and writes resource claims. */
@NullMarked
package dev.shareledger.manifests.claim;

import org.jspecify.annotations.NullMarked;
