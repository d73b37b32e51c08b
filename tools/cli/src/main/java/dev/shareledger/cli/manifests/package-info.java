/** Reads the files of {@code -f} into objects whose text reaches the server as it was written. */
@NullMarked
package dev.shareledger.cli.manifests;

import org.jspecify.annotations.NullMarked;
