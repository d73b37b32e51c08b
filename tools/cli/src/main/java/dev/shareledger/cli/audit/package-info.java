/** Reading the audit views: history and capacity. */
@NullMarked
package dev.shareledger.cli.audit;

import org.jspecify.annotations.NullMarked;
