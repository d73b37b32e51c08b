/** The log in PostgreSQL, the only source of truth. */
@NullMarked
package dev.shareledger.store.log;

import org.jspecify.annotations.NullMarked;
