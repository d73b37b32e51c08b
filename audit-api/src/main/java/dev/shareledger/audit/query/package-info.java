/**
 * What all queries share: a consistent view that is far enough along, moments, and the index of
 * terms.
 */
@NullMarked
package dev.shareledger.audit.query;

import org.jspecify.annotations.NullMarked;
