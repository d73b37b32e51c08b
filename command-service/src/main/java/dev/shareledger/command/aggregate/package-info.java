/** The Axon shell around a cluster's state. */
@NullMarked
package dev.shareledger.command.aggregate;

import org.jspecify.annotations.NullMarked;
