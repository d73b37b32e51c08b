/** What a claim or a template asks for. */
@NullMarked
package dev.shareledger.domain.request;

import org.jspecify.annotations.NullMarked;
