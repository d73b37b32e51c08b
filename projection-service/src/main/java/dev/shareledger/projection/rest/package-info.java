/** The routes below {@code /v1/ops}. */
@NullMarked
package dev.shareledger.projection.rest;

import org.jspecify.annotations.NullMarked;
