/** Runs an Axon event processor for each cluster whose views are behind. */
@NullMarked
package dev.shareledger.projection.processor;

import org.jspecify.annotations.NullMarked;
