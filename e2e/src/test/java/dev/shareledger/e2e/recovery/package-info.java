/** Incidents, each met as its runbook says. */
package dev.shareledger.e2e.recovery;
