/** What every verb shares: the terminal, exit codes and the way to fail. */
@NullMarked
package dev.shareledger.cli.shell;

import org.jspecify.annotations.NullMarked;
