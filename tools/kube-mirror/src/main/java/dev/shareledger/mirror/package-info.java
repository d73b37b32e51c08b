/** The verb {@code mirror}, which tells the ledger what a Kubernetes cluster does. */
@NullMarked
package dev.shareledger.mirror;

import org.jspecify.annotations.NullMarked;
