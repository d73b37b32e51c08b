/** A simulated cluster to look at, made through the public routes. */
@NullMarked
package dev.shareledger.cli.demo;

import org.jspecify.annotations.NullMarked;
