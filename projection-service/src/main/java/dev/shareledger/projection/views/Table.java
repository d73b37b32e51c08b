package dev.shareledger.projection.views;

import dev.shareledger.ledger.format.RecordedEvent;

/** The changes that one batch makes to one table. */
interface Table {
  void add(RecordedEvent event);

  void write(ViewWriter writer);
}
