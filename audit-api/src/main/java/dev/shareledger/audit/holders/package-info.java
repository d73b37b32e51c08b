/** Who holds which device, through a claim or a device plugin. */
@NullMarked
package dev.shareledger.audit.holders;

import org.jspecify.annotations.NullMarked;
