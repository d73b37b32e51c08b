/** Holds the OpenAPI description and its page to what the services do. */
package dev.shareledger.e2e.openapi;
