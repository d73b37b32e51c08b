/** Where operators have stopped new grants. */
@NullMarked
package dev.shareledger.domain.freeze;

import org.jspecify.annotations.NullMarked;
