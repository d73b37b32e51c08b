/** What namespaces use, as quotas count it. */
@NullMarked
package dev.shareledger.domain.quota;

import org.jspecify.annotations.NullMarked;
