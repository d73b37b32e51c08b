/** Reading requests within their limits, and writing answers. */
@NullMarked
package dev.shareledger.web.http;

import org.jspecify.annotations.NullMarked;
