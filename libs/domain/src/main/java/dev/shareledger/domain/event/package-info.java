/**
 * What happened. These records are the stored format: any change but a new optional field needs a
 * new version.
 */
@NullMarked
package dev.shareledger.domain.event;

import org.jspecify.annotations.NullMarked;
