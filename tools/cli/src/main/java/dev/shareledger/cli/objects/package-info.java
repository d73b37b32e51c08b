/** The verbs that kubectl also has: apply, get, describe, delete and create. */
@NullMarked
package dev.shareledger.cli.objects;

import org.jspecify.annotations.NullMarked;
