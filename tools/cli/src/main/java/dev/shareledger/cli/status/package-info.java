/** The health of one cluster's log and views. */
@NullMarked
package dev.shareledger.cli.status;

import org.jspecify.annotations.NullMarked;
