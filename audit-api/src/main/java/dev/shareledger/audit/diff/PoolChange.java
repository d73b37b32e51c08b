package dev.shareledger.audit.diff;

import dev.shareledger.audit.query.Filters;

/** A difference in what a pool's slices list. */
interface PoolChange extends Change {
  boolean matches(Filters filters);
}
