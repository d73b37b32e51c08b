/** A small JSON tree and its text forms. Data binding would double the time of a call. */
@NullMarked
package dev.shareledger.cli.json;

import org.jspecify.annotations.NullMarked;
