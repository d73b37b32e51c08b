/** Starts services, and holds the settings and connections that they share. */
@NullMarked
package dev.shareledger.web;

import org.jspecify.annotations.NullMarked;
