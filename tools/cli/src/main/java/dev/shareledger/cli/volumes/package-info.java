/** The verbs for volume limits and attachments. */
@NullMarked
package dev.shareledger.cli.volumes;

import org.jspecify.annotations.NullMarked;
