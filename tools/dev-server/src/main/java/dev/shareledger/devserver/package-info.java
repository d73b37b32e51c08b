/** The {@code dev} command: every service and its infrastructure on one machine. */
@NullMarked
package dev.shareledger.devserver;

import org.jspecify.annotations.NullMarked;
