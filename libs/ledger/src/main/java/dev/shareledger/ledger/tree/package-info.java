/** The log's Merkle tree, as RFC 6962 defines it, and the MACs that guard its head. */
@NullMarked
package dev.shareledger.ledger.tree;

import org.jspecify.annotations.NullMarked;
