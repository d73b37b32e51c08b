/** The service that answers auditors' queries. It can only read. */
@NullMarked
package dev.shareledger.audit;

import org.jspecify.annotations.NullMarked;
