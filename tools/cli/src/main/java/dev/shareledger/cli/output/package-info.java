/** Tables, and the formats that {@code -o} chooses between. */
@NullMarked
package dev.shareledger.cli.output;

import org.jspecify.annotations.NullMarked;
