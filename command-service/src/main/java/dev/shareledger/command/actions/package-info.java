/** Puts what operators have done outside the writers into the log. */
@NullMarked
package dev.shareledger.command.actions;

import org.jspecify.annotations.NullMarked;
