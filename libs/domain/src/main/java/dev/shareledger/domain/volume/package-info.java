/** The part that holds how many volumes each node can take, and those that are attached. */
@NullMarked
package dev.shareledger.domain.volume;

import org.jspecify.annotations.NullMarked;
