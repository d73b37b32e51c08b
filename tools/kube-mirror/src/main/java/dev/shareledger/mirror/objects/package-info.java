/** Kubernetes objects, cut down to what the ledger needs. */
@NullMarked
package dev.shareledger.mirror.objects;

import org.jspecify.annotations.NullMarked;
