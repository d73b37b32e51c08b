package dev.shareledger.manifests.pod;

import dev.shareledger.domain.workload.PodClaim;
import dev.shareledger.manifests.document.Field;
import dev.shareledger.manifests.schema.NameForm;
import dev.shareledger.manifests.schema.Output;
import dev.shareledger.manifests.schema.Shape;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import tools.jackson.core.JsonGenerator;

/** The {@code resourceClaims} of a pod or a PodGroup. */
public final class PodClaims {
  private static final String CLAIM = "resourceClaimName";
  private static final String TEMPLATE = "resourceClaimTemplateName";
  private static final Shape ENTRY = Shape.of("name", CLAIM, TEMPLATE);

  private PodClaims() {}

  public static List<PodClaim> read(Field spec, int max) {
    Set<String> names = new HashSet<>();
    List<PodClaim> claims = new ArrayList<>();
    for (Field entry : spec.get("resourceClaims").objects(max)) {
      String name = NameForm.DNS_LABEL.unique(ENTRY.check(entry).get("name"), names, "claim");
      if (entry.get(CLAIM).isPresent() == entry.get(TEMPLATE).isPresent()) {
        entry.reject("must have exactly one of " + CLAIM + " and " + TEMPLATE);
      }
      claims.add(
          new PodClaim(
              name,
              NameForm.DNS_SUBDOMAIN.ifPresent(entry.get(CLAIM)),
              NameForm.DNS_SUBDOMAIN.ifPresent(entry.get(TEMPLATE))));
    }
    return claims;
  }

  public static void write(JsonGenerator out, List<PodClaim> claims) {
    Output.objectsUnlessEmpty(
        out,
        "resourceClaims",
        claims,
        claim -> {
          out.writeStringProperty("name", claim.name());
          Output.textUnlessNull(out, CLAIM, claim.claimName());
          Output.textUnlessNull(out, TEMPLATE, claim.templateName());
        });
  }
}
