/** The parts that several kinds share: versions, metadata, names and selectors. */
@NullMarked
package dev.shareledger.manifests.schema;

import org.jspecify.annotations.NullMarked;
