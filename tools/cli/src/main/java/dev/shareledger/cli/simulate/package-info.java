/** Plays drivers over the public routes. Nothing here enforces anything. */
@NullMarked
package dev.shareledger.cli.simulate;

import org.jspecify.annotations.NullMarked;
