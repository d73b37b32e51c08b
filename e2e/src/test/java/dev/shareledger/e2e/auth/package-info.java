/** Who may sign in, and what each caller may then do and see. */
package dev.shareledger.e2e.auth;
