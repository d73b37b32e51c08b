/** The verbs for incidents: freezing, recovering a log, and restoring one. */
@NullMarked
package dev.shareledger.cli.recovery;

import org.jspecify.annotations.NullMarked;
