/** The state of the ledger itself, and what an operator does about it. */
@NullMarked
package dev.shareledger.audit.console.operations;

import org.jspecify.annotations.NullMarked;
