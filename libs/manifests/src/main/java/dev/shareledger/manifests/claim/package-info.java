/** Reads and writes resource claims, and the templates that they are made from. */
@NullMarked
package dev.shareledger.manifests.claim;

import org.jspecify.annotations.NullMarked;
