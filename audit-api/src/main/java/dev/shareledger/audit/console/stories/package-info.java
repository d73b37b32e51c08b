/** Events as sentences, and the shares, claims and pods that they are about. */
@NullMarked
package dev.shareledger.audit.console.stories;

import org.jspecify.annotations.NullMarked;
