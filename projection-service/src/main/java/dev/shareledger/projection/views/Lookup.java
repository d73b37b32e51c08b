package dev.shareledger.projection.views;

import java.util.Collection;
import org.springframework.jdbc.core.RowCallbackHandler;

/** Reads the view as it stands, for the tables whose rows depend on earlier batches. */
final class Lookup {
  private Lookup() {}

  /** Runs a query whose parameters are the view's id and an array of keys, if there are any. */
  static void each(
      ViewWriter view, String query, Collection<String> keys, RowCallbackHandler reader) {
    if (!keys.isEmpty()) {
      view.sql().query(query, reader, view.view(), keys.toArray(String[]::new));
    }
  }
}
