/** Capacity-hours and device-hours over a window, folded from charges in exact arithmetic. */
@NullMarked
package dev.shareledger.audit.usage;

import org.jspecify.annotations.NullMarked;
