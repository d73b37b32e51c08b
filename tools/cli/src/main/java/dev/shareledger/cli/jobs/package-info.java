/** Rebuilds views and republishes events. */
@NullMarked
package dev.shareledger.cli.jobs;

import org.jspecify.annotations.NullMarked;
