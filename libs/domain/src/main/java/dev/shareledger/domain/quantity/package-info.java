/** Exact amounts, written as Kubernetes writes them. */
@NullMarked
package dev.shareledger.domain.quantity;

import org.jspecify.annotations.NullMarked;
