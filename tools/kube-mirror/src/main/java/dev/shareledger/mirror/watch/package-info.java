/** Lists and watches a live cluster. */
@NullMarked
package dev.shareledger.mirror.watch;

import org.jspecify.annotations.NullMarked;
