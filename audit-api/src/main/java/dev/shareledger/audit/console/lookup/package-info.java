/** Findings, search and dry runs. */
@NullMarked
package dev.shareledger.audit.console.lookup;

import org.jspecify.annotations.NullMarked;
