/** The {@code shareledger} command: finds the verb, runs it and turns failures into exit codes. */
@NullMarked
package dev.shareledger.cli;

import org.jspecify.annotations.NullMarked;
