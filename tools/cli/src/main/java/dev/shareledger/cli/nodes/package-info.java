/** What an operator does to get capacity back. */
@NullMarked
package dev.shareledger.cli.nodes;

import org.jspecify.annotations.NullMarked;
