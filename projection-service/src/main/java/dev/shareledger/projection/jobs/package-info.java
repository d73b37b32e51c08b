/** Long replays of the log, which are kept in the database and go on after a restart. */
@NullMarked
package dev.shareledger.projection.jobs;

import org.jspecify.annotations.NullMarked;
