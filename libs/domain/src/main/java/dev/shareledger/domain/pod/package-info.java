/** The part that holds pods, and what they take of each node. */
@NullMarked
package dev.shareledger.domain.pod;

import org.jspecify.annotations.NullMarked;
