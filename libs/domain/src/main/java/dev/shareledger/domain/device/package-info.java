/** What a driver says about a device, and how a claim picks one. */
@NullMarked
package dev.shareledger.domain.device;

import org.jspecify.annotations.NullMarked;
