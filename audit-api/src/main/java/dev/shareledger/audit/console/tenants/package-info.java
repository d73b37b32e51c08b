/** What tenants hold and have used. */
@NullMarked
package dev.shareledger.audit.console.tenants;

import org.jspecify.annotations.NullMarked;
