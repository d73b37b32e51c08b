package dev.shareledger.web.auth;

/** A bean of this type has routes that check their callers themselves, and need no bearer token. */
public interface OwnSignIn {
  /** Takes the path as it was sent. */
  boolean covers(String path);
}
