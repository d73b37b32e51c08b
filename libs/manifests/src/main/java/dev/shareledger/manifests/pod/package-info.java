/** Reads and writes pods, and the bodies that resize them and report on them. */
@NullMarked
package dev.shareledger.manifests.pod;

import org.jspecify.annotations.NullMarked;
