/** The OpenAPI description, and a page to browse it. */
@NullMarked
package dev.shareledger.web.docs;

import org.jspecify.annotations.NullMarked;
