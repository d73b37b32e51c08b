/** The service that turns events into views. */
@NullMarked
package dev.shareledger.projection;

import org.jspecify.annotations.NullMarked;
