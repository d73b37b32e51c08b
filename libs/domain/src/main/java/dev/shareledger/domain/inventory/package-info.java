/** The part that holds what has been applied: namespaces, nodes, device classes and slices. */
@NullMarked
package dev.shareledger.domain.inventory;

import org.jspecify.annotations.NullMarked;
