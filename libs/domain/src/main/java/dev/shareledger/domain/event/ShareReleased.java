package dev.shareledger.domain.event;

import dev.shareledger.domain.claim.Claim;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A claim gave up all of its shares, and is gone. */
public record ShareReleased(
    String namespace,
    String claim,
    String uid,
    @Nullable String node,
    List<Freed> shares,
    List<Charge> charges,
    Charging.Basis basis)
    implements Event, Charging {
  public ShareReleased {
    shares = List.copyOf(shares);
    charges = List.copyOf(charges);
  }

  /** A share that has ended, and where it was. */
  public record Freed(
      String id, String driver, String pool, String device, @Nullable String deviceUuid) {}

  public static ShareReleased of(Claim claim) {
    List<Freed> freed =
        claim.shares().stream()
            .map(
                share ->
                    new Freed(
                        share.id(),
                        share.driver(),
                        share.pool(),
                        share.device(),
                        share.deviceUuid()))
            .toList();
    List<Charge> ended = Charge.of(claim.shares()).stream().map(Charge::ended).toList();
    return new ShareReleased(
        claim.namespace(),
        claim.name(),
        claim.uid(),
        claim.node(),
        freed,
        ended,
        Charging.Basis.DECIDED);
  }

  @Override
  public String tenant() {
    return namespace;
  }

  @Override
  public String subject() {
    return Subjects.ofClaim(namespace, claim);
  }
}
