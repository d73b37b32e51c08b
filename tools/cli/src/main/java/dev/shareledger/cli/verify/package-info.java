/** Checks and replays a log without trusting the server that it came from. */
@NullMarked
package dev.shareledger.cli.verify;

import org.jspecify.annotations.NullMarked;
