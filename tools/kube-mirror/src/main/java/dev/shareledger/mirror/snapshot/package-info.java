/** Loads the output of {@code kubectl get}. */
@NullMarked
package dev.shareledger.mirror.snapshot;

import org.jspecify.annotations.NullMarked;
