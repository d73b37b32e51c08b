package dev.shareledger.e2e.console;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.shareledger.audit.console.page.Doc;
import dev.shareledger.audit.console.stories.Sentences;
import dev.shareledger.e2e.cli.Cli;
import dev.shareledger.e2e.support.Api;
import dev.shareledger.e2e.support.Cluster;
import dev.shareledger.e2e.support.Manifests;
import dev.shareledger.e2e.support.Reply;
import dev.shareledger.e2e.support.TestLedger;
import dev.shareledger.ledger.format.EventTypes;
import java.io.IOException;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.json.JsonMapper;

/** What the console refuses, without a browser to help. */
class GuardsIT {
  private static final TestLedger LEDGER = TestLedger.shared();
  private static final Api STRANGER = LEDGER.as(null);

  private final Cluster cluster =
      Cluster.with(LEDGER, Manifests.fleet(Manifests.sharedGpu("gpu-0", "80Gi")));
  private final String rebuild = "/console/" + cluster.name() + "/act?action=rebuild&name=audit";

  private static String cookieOf(String role) {
    return "shareledger-session="
        + LEDGER
            .tokens()
            .mint(role, List.of(role), List.of(), List.of(), null, Duration.ofHours(1));
  }

  private String csrfOf(String cookie) {
    cluster.audit("/gaps");
    return URLEncoder.encode(
        STRANGER
            .send("GET", rebuild, null, "Cookie", cookie)
            .text()
            .replaceAll("(?s).*name=\"csrf\" value=\"([^\"]+).*", "$1"),
        UTF_8);
  }

  @Test
  void anActionNeedsItsOwnFormAReasonAndTheRole() {
    String operator = cookieOf("operator");
    String auditor = cookieOf("auditor");
    String form = "key=k&reason=why&csrf=" + csrfOf(operator);

    assertThat(
            List.of(
                STRANGER.send("POST", rebuild, form),
                STRANGER.send("POST", rebuild, "key=k&reason=why", "Cookie", operator),
                STRANGER.send("POST", rebuild, form, "Cookie", cookieOf("admin")),
                STRANGER.send(
                    "POST", rebuild, form, "Cookie", operator, "Sec-Fetch-Site", "same-site"),
                STRANGER.send("POST", rebuild, form.replace("why", "+"), "Cookie", operator),
                STRANGER.send(
                    "POST", rebuild, "key=k&reason=why&csrf=" + csrfOf(auditor), "Cookie", auditor),
                STRANGER.send("POST", rebuild.replace("audit", ".."), form, "Cookie", operator)))
        .map(Reply::status)
        .containsExactly(401, 403, 403, 403, 422, 403, 422);
    assertThat(
            LEDGER.admin().get("/v1/ops/clusters/" + cluster.name() + "/jobs").json().get("items"))
        .isEmpty();
    assertThat(STRANGER.send("POST", rebuild, form, "Cookie", operator).status()).isEqualTo(303);
  }

  @Test
  void everyPageNeedsASessionAndASessionOpensNoRoute() {
    for (dev.shareledger.audit.console.page.Page page :
        LEDGER.context().getBeansOfType(dev.shareledger.audit.console.page.Page.class).values()) {
      String path = "/console/" + cluster.name() + "/" + page.name();
      assertThat(STRANGER.get(path).header("Location")).startsWith("/console/-/sign-in?next=");
      Reply ofNode = STRANGER.send("GET", path, null, "Cookie", cookieOf("node"));
      assertThat(ofNode.status()).isEqualTo(403);
      assertThat(ofNode.header("Content-Security-Policy"))
          .startsWith("default-src 'none'")
          .doesNotContain("unsafe");
    }
    assertThat(STRANGER.send("GET", "/v1/clusters", null, "Cookie", cookieOf("admin")).status())
        .isEqualTo(401);
    assertThat(STRANGER.get("/console/../actuator/prometheus").status()).isIn(400, 401);
  }

  @Test
  void aLinkWorksOnceAndLeadsOnlyIntoTheConsole() {
    String link =
        LEDGER
            .admin()
            .send("POST", "/console/-/links?cluster=/evil.example", null)
            .json()
            .get("path")
            .asString();

    Reply first = STRANGER.get(link);

    assertThat(first.header("Location")).isEqualTo("/console/");
    assertThat(first.header("Set-Cookie")).contains("HttpOnly", "SameSite=Lax");
    assertThat(STRANGER.get(link).status()).isEqualTo(401);
    assertThat(STRANGER.send("POST", "/console/-/links", null).status()).isEqualTo(401);
  }

  @Test
  void everyTypeOfEventHasASentenceOfItsOwn() throws IOException {
    for (String line :
        Files.readAllLines(Cli.ROOT.resolve("libs/ledger/src/test/resources/golden/log.jsonl"))) {
      Doc event = new Doc(JsonMapper.shared().readTree(line));
      assertThat(Sentences.of(EventTypes.shortName(event.text("type")), event))
          .matches("[A-Z].*[^ ]")
          .doesNotContain("took the step", "The ledger recorded", "Object ", "  ", " .");
    }
  }
}
