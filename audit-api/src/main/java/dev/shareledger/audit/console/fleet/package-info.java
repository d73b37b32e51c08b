/** The fleet, and its nodes and devices. */
@NullMarked
package dev.shareledger.audit.console.fleet;

import org.jspecify.annotations.NullMarked;
