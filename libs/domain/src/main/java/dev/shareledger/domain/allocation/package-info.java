/**
 * Finds devices for a claim, or the reason that there are none. Changes no state but its own
 * caches.
 */
@NullMarked
package dev.shareledger.domain.allocation;

import org.jspecify.annotations.NullMarked;
