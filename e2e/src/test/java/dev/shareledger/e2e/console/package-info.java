/** The web console, the demo and the monitoring files. */
package dev.shareledger.e2e.console;
