/** Total, allocated and free capacity at any position. */
@NullMarked
package dev.shareledger.audit.capacity;

import org.jspecify.annotations.NullMarked;
