/** Placing pods, and resizing them one by one or in a rollout. */
@NullMarked
package dev.shareledger.cli.pods;

import org.jspecify.annotations.NullMarked;
