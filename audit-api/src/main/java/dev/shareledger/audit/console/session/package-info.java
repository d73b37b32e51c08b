/** Signing in to the console. */
@NullMarked
package dev.shareledger.audit.console.session;

import org.jspecify.annotations.NullMarked;
