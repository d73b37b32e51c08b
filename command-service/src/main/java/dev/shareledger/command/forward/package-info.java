/** Passes a request on to the replica that owns its cluster. */
@NullMarked
package dev.shareledger.command.forward;

import org.jspecify.annotations.NullMarked;
