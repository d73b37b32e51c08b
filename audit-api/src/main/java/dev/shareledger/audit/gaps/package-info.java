/** When a mirror was not kept current. */
@NullMarked
package dev.shareledger.audit.gaps;

import org.jspecify.annotations.NullMarked;
