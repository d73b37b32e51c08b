/** The verbs that report usage and findings. */
@NullMarked
package dev.shareledger.cli.reports;

import org.jspecify.annotations.NullMarked;
