/** Turns JSON or YAML bytes into bounded trees, and reports faults by their path. */
@NullMarked
package dev.shareledger.manifests.document;

import org.jspecify.annotations.NullMarked;
