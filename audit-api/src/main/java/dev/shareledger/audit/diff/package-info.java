/** Compares two moments of a cluster. */
@NullMarked
package dev.shareledger.audit.diff;

import org.jspecify.annotations.NullMarked;
