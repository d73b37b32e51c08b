/** Small values that every part uses. */
@NullMarked
package dev.shareledger.domain.value;

import org.jspecify.annotations.NullMarked;
