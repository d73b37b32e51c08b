/** The web console. It reads and acts only through the public routes, with its user's own token. */
@NullMarked
package dev.shareledger.audit.console;

import org.jspecify.annotations.NullMarked;
