/** The part that holds live claims, their shares, and what those take from each device. */
@NullMarked
package dev.shareledger.domain.claim;

import org.jspecify.annotations.NullMarked;
