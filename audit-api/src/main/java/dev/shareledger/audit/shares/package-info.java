/** Who holds, or held, which share. */
@NullMarked
package dev.shareledger.audit.shares;

import org.jspecify.annotations.NullMarked;
