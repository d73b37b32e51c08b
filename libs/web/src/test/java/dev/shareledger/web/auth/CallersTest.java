package dev.shareledger.web.auth;

import static dev.shareledger.web.Problems.assertProblem;
import static dev.shareledger.web.auth.Permission.ALLOCATE;
import static dev.shareledger.web.auth.Permission.AUDIT;
import static dev.shareledger.web.auth.Permission.MANAGE;
import static dev.shareledger.web.auth.Permission.READ;
import static org.assertj.core.api.Assertions.assertThat;

import dev.shareledger.web.auth.AuthSettings.ClaimNames;
import dev.shareledger.web.auth.AuthSettings.Group;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.core.type.TypeReference;
import tools.jackson.databind.json.JsonMapper;

class CallersTest {
  private ClaimNames names = new ClaimNames("sub", "roles", "clusters", "namespaces", "groups");
  private List<Group> groups = List.of();

  @ParameterizedTest
  @ValueSource(
      strings = {"['ml', 'vision']", "'ml vision'", "' ml, vision'", "['ml', 7, 'vision']"})
  void readsALimitAsAListOrAsWords(String limit) {
    Caller caller = caller("'roles': 'other platform', 'namespaces': " + limit);

    assertThat(caller.requireSome(ALLOCATE, "prod")).isEqualTo(scope("ml", "vision"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"null", "[]", "''", "7", "true", "{'ml': true}", "[['ml']]", "[null]"})
  void aLimitThatCannotBeReadAllowsNothing(String limit) {
    assertThat(caller("'roles': ['admin'], 'namespaces': " + limit).clusters(READ))
        .isEqualTo(Scope.NONE);
    assertThat(caller("'roles': ['admin'], 'clusters': " + limit).clusters(READ))
        .isEqualTo(Scope.NONE);
  }

  @ParameterizedTest
  @ValueSource(strings = {"null", "'{}'", "[{'tenants': ['ml']}]", "7"})
  void aLimitInsideSomethingThatIsNoObjectAllowsNothing(String outer) {
    names = new ClaimNames("sub", "roles", "clusters", "ledger.tenants", "groups");

    assertThat(caller("'roles': ['admin'], 'ledger': " + outer).clusters(READ))
        .isEqualTo(Scope.NONE);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "'a.b.c': ['ml']",
        "'a': {'b': {'c': ['ml']}}",
        "'a': {'b.c': ['ml']}",
        "'a': {}, 'a.b': {'c': ['ml']}",
        "'a': 'text', 'a.b': {'c': ['ml']}"
      })
  void findsADottedNameHoweverItIsNested(String claims) {
    names = new ClaimNames("sub", "roles", "clusters", "a.b.c", "groups");

    assertThat(caller("'roles': ['admin'], " + claims).requireSome(READ, "prod"))
        .isEqualTo(scope("ml"));
  }

  @Test
  void onlyANodeOrAnAdminOfTheWholeClusterSpeaksForNodes() {
    assertThat(caller("'roles': ['node'], 'node': 'a b', 'namespaces': 'ml'").nodes("prod"))
        .isEqualTo(scope("a", "b"));
    assertThat(caller("'roles': ['admin']").nodes("prod").isAll()).isTrue();
    assertThat(
            Stream.of(
                "'roles': ['node']",
                "'roles': ['node'], 'node': 7",
                "'roles': ['node'], 'node': 'a', 'clusters': 'test'",
                "'roles': ['admin'], 'node': 'a', 'namespaces': 'ml'",
                "'roles': ['operator'], 'node': 'a'"))
        .allMatch(claims -> caller(claims).nodes("prod").isEmpty());
  }

  @Test
  void aClaimWhoseNameIsSetEmptyIsNotRead() {
    names = new ClaimNames("sub", "", "clusters", "namespaces", "groups");

    assertThat(caller("'roles': ['admin'], '': ['admin']").clusters(READ)).isEqualTo(Scope.NONE);
  }

  @Test
  void withoutALimitAPlatformHasNoNamespaceAndAnAuditorHasAll() {
    assertProblem(
        403, "some namespace", () -> caller("'roles': 'platform'").require(READ, "p", "ml"));
    assertThat(caller("'roles': 'auditor'").requireSome(READ, "prod")).isEqualTo(Scope.ALL);
  }

  @Test
  void rolesAreSpeltExactly() {
    assertThat(caller("'roles': ['Admin', 'admins', 'x admin', '*']").clusters(READ))
        .isEqualTo(Scope.NONE);
  }

  @Test
  void twoGrantsDoNotAddUpToAThird() {
    groups =
        List.of(
            new Group("ml", "platform", List.of("prod"), List.of("ml")),
            new Group("vision", "platform", List.of("test"), List.of("vision")),
            new Group("audit", "auditor", null, null));

    Caller caller = caller("'groups': ['ml', 'vision', 'audit']");

    assertThat(caller.requireSome(ALLOCATE, "prod")).isEqualTo(scope("ml"));
    assertThat(caller.requireSome(ALLOCATE, "test")).isEqualTo(scope("vision"));
    assertThat(caller.requireSome(READ, "prod")).isEqualTo(Scope.ALL);
    assertProblem(403, "role admin,", () -> caller.requireSome(MANAGE, "prod"));
  }

  @Test
  void aTokensLimitsNarrowItsGroups() {
    groups = List.of(new Group("ML team", "auditor", null, List.of("ml", "vision")));

    Caller caller = caller("'groups': 'ML team', 'clusters': 'prod', 'namespaces': 'ml other'");

    assertThat(caller.clusters(AUDIT)).isEqualTo(scope("prod"));
    assertThat(caller.requireSome(AUDIT, "prod")).isEqualTo(scope("ml"));
    assertProblem(403, "is limited to some namespaces", () -> caller.require(AUDIT, "prod"));
    assertProblem(403, "across all clusters", () -> caller.requireEverywhere(AUDIT));
  }

  @Test
  void aSubjectMustBeFitToRecord() {
    Callers callers = callers();

    assertThat(callers.from(Map.of("sub", "é".repeat(256))).subject()).hasSize(256);
    for (Object subject : List.of("", " ", "a\0b", "a\nb", "\ud800", "a".repeat(257), 7)) {
      assertProblem(401, "must name the caller", () -> callers.from(Map.of("sub", subject)));
    }
    assertProblem(401, "must name the caller", () -> callers.from(Map.of()));
    assertProblem(401, "the ledger's own", () -> callers.from(Map.of("sub", "system:shareledger")));
  }

  private Callers callers() {
    return new Callers(new AuthSettings("issuer", "", "shareledger", names, groups));
  }

  private Caller caller(String claims) {
    String json = ("{'sub': 'ana', " + claims + "}").replace('\'', '"');
    return callers().from(JsonMapper.shared().readValue(json, new TypeReference<>() {}));
  }

  private static Scope scope(String... names) {
    return Scope.of(List.of(names));
  }
}
