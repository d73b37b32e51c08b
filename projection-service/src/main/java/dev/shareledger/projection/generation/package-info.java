/**
 * Generations of a cluster's views: beginning, advancing, swapping, comparing and deleting them.
 */
@NullMarked
package dev.shareledger.projection.generation;

import org.jspecify.annotations.NullMarked;
