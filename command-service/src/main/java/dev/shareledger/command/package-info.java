/** The service that decides commands and commits their events. */
@NullMarked
package dev.shareledger.command;

import org.jspecify.annotations.NullMarked;
