/** What every page of the console is made of. */
@NullMarked
package dev.shareledger.audit.console.page;

import org.jspecify.annotations.NullMarked;
