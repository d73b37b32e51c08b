package dev.shareledger.web;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.shareledger.store.SetupException;
import dev.shareledger.web.auth.AuthSettings;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.boot.context.properties.source.ConfigurationPropertySources;
import org.springframework.core.NestedExceptionUtils;
import org.springframework.core.env.StandardEnvironment;
import org.springframework.core.env.SystemEnvironmentPropertySource;

class SettingsTest {
  private final Map<String, Object> variables =
      new HashMap<>(
          Map.of(
              "SHARELEDGER_AUTH_PUBLIC_KEY", "key.pem",
              "SHARELEDGER_AUTH_SERVICE_HOST", "set by Kubernetes",
              "SHARELEDGER_AUTH_CLAIMS_ROLES", "",
              "SHARELEDGER_AUTH_GROUPS_0_NAME", "ML auditors",
              "SHARELEDGER_AUTH_GROUPS_0_ROLE", "auditor",
              "SHARELEDGER_AUTH_GROUPS_0_NAMESPACES", "ml,vision"));

  @Test
  void readsSignInFromVariables() {
    assertThat(read())
        .isEqualTo(
            new AuthSettings(
                "",
                "key.pem",
                "shareledger",
                new AuthSettings.ClaimNames("sub", "", "clusters", "namespaces", "groups"),
                List.of(
                    new AuthSettings.Group(
                        "ML auditors", "auditor", null, List.of("ml", "vision")))));
  }

  @Test
  void anEmptyLimitIsNotAMissingOne() {
    variables.put("SHARELEDGER_AUTH_GROUPS_0_NAMESPACES", "");

    assertThat(read().groups().get(0).namespaces()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({
    "SHARELEDGER_AUTH_PUBLIC_KEY, '', No service runs without sign-in",
    "SHARELEDGER_AUTH_AUDIENCE, '', SHARELEDGER_AUTH_AUDIENCE",
    "SHARELEDGER_AUTH_CLAIMS_SUBJECT, '', SHARELEDGER_AUTH_CLAIMS_SUBJECT",
    "SHARELEDGER_AUTH_GROUPS_0_ROLE, root, the role root",
    "SHARELEDGER_AUTH_GROUPS_0_NAME, '', needs a NAME",
    "SHARELEDGER_AUTH_GROUPS_0_CLUSTER, prod, shareledger.auth.groups[0].cluster",
    "SHARELEDGER_AUTH_CLAIM_NAMESPACES, tenants, shareledger.auth.claim.namespaces",
    "SHARELEDGER_AUTH_CLAIMS_NAMESPACE, tenants, shareledger.auth.claims.namespace"
  })
  void refusesAWrongOrMisspeltSetting(String variable, String value, String complaint) {
    variables.put(variable, value);

    assertThatThrownBy(this::read)
        .extracting(NestedExceptionUtils::getMostSpecificCause)
        .isInstanceOfSatisfying(
            SetupException.class, thrown -> assertThat(thrown).hasMessageContaining(complaint));
  }

  private AuthSettings read() {
    String name = StandardEnvironment.SYSTEM_ENVIRONMENT_PROPERTY_SOURCE_NAME;
    StandardEnvironment environment = new StandardEnvironment();
    environment
        .getPropertySources()
        .replace(name, new SystemEnvironmentPropertySource(name, variables));
    ConfigurationPropertySources.attach(environment);
    return new Settings(environment).auth();
  }
}
