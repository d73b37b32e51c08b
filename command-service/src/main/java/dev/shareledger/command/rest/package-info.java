/** The routes below {@code /v1/clusters}. */
@NullMarked
package dev.shareledger.command.rest;

import org.jspecify.annotations.NullMarked;
