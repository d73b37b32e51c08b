package dev.shareledger.web.auth;

import dev.shareledger.store.SetupException;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.bind.ConstructorBinding;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * Whose tokens are believed, and how they are read.
 *
 * @param publicKey PEM text or the path of a PEM file, in place of the issuer's published keys
 */
public record AuthSettings(
    @DefaultValue("") String issuer,
    @DefaultValue("") String publicKey,
    @DefaultValue("shareledger") String audience,
    @DefaultValue ClaimNames claims,
    @DefaultValue List<Group> groups) {

  /**
   * The claims that hold each fact. A name with dots reaches into objects; an empty one is not
   * read.
   */
  public record ClaimNames(
      @DefaultValue("sub") String subject,
      @DefaultValue("roles") String roles,
      @DefaultValue("clusters") String clusters,
      @DefaultValue("namespaces") String namespaces,
      @DefaultValue("groups") String groups,
      @DefaultValue("node") String node) {
    @ConstructorBinding
    public ClaimNames {}

    public ClaimNames(
        String subject, String roles, String clusters, String namespaces, String groups) {
      this(subject, roles, clusters, namespaces, groups, "node");
    }
  }

  /** A role, with its limits, for the members of one of the issuer's groups. */
  public record Group(
      @Nullable String name,
      @Nullable String role,
      @Nullable List<String> clusters,
      @Nullable List<String> namespaces) {
    public Group {
      if (name == null || name.isBlank() || Role.named(role) == null) {
        throw new SetupException(
            "Each of SHARELEDGER_AUTH_GROUPS needs a NAME, and a ROLE out of "
                + List.of(Role.values())
                + ", but one has the name "
                + name
                + " and the role "
                + role
                + ".");
      }
    }
  }

  public AuthSettings {
    if (issuer.isBlank() && publicKey.isBlank()) {
      throw new SetupException(
          "Set SHARELEDGER_AUTH_ISSUER to the URL of an OIDC issuer, or SHARELEDGER_AUTH_PUBLIC_KEY to"
              + " the key that signs tokens. No service runs without sign-in.");
    }
    SetupException.require(
        audience, "SHARELEDGER_AUTH_AUDIENCE", "the audience that tokens must name");
    SetupException.require(
        claims.subject(), "SHARELEDGER_AUTH_CLAIMS_SUBJECT", "the claim that names the caller");
  }
}
