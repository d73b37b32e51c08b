/** The {@code bench} verb: loads a ledger over HTTP, then checks what it kept. */
@NullMarked
package dev.shareledger.benchmark;

import org.jspecify.annotations.NullMarked;
