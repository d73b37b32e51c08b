/** The files through which the local dev server and the command line find and trust each other. */
@NullMarked
package dev.shareledger.cli.dev;

import org.jspecify.annotations.NullMarked;
