/** Connections, roles and migrations. */
@NullMarked
package dev.shareledger.store;

import org.jspecify.annotations.NullMarked;
