/** Folds events into the audit tables, one batch in each transaction. */
@NullMarked
package dev.shareledger.projection.views;

import org.jspecify.annotations.NullMarked;
