/** The unpacked archive, run as real processes that can be signalled and killed. */
@NullMarked
package dev.shareledger.e2e.process;

import org.jspecify.annotations.NullMarked;
