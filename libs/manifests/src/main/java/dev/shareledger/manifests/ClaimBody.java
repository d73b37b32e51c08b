package dev.shareledger.manifests;

import dev.shareledger.domain.claim.ClaimDraft;
import java.util.List;

/**
 * The claims of one request to allocate.
 *
 * @param several whether they came as several documents or as a list, even a list of one
 */
public record ClaimBody(List<ClaimDraft> claims, boolean several) {
  public ClaimBody {
    claims = List.copyOf(claims);
  }
}
