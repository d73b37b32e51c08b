/** Finding the server and talking to it, with idempotency keys and bounded retries. */
@NullMarked
package dev.shareledger.cli.http;

import org.jspecify.annotations.NullMarked;
