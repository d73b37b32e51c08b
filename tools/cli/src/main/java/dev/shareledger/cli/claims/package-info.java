/** Allocating and releasing claims. */
@NullMarked
package dev.shareledger.cli.claims;

import org.jspecify.annotations.NullMarked;
