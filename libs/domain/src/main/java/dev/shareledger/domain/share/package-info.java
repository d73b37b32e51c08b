/** The life of a share after its grant, and what a driver's reports do to it. */
@NullMarked
package dev.shareledger.domain.share;

import org.jspecify.annotations.NullMarked;
