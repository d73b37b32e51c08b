/** What happened. These records are the stored format: never change one without a new version. */
@NullMarked
package dev.shareledger.domain.event;

import org.jspecify.annotations.NullMarked;
