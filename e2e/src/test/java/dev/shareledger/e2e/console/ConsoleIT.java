package dev.shareledger.e2e.console;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import com.deque.html.axecore.playwright.AxeBuilder;
import com.microsoft.playwright.Browser;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.assertions.PlaywrightAssertions;
import com.microsoft.playwright.options.ColorScheme;
import dev.shareledger.audit.AuditApi;
import dev.shareledger.devserver.host.Loopback;
import dev.shareledger.e2e.cli.Cli;
import dev.shareledger.e2e.support.Chromium;
import dev.shareledger.e2e.support.Cluster;
import dev.shareledger.e2e.support.TestLedger;
import dev.shareledger.web.Services;
import java.io.IOException;
import java.net.InetAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import no.nav.security.mock.oauth2.MockOAuth2Server;
import no.nav.security.mock.oauth2.token.DefaultOAuth2TokenCallback;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.context.ConfigurableApplicationContext;
import tools.jackson.databind.JsonNode;

/** The console in a real browser, on the demo's cluster. */
class ConsoleIT {
  private static final String MARKUP = "<img src=x onerror=alert(1)><b id=planted>\"'</b>";
  private static final double PATIENCE_MILLIS = 60_000;

  private static Chromium chromium;
  private static Cli cli;

  private final List<String> errors = new ArrayList<>();
  private Page page;

  @BeforeAll
  static void start() throws IOException {
    chromium = new Chromium();
    cli = Demo.cli();
    PlaywrightAssertions.setDefaultAssertionTimeout(PATIENCE_MILLIS);
  }

  @AfterAll
  static void stop() {
    if (chromium != null) {
      chromium.close();
    }
  }

  @BeforeEach
  void openBrowser() {
    page = chromium.browser().newContext(new Browser.NewContextOptions()).newPage();
    page.setDefaultTimeout(PATIENCE_MILLIS);
    page.onPageError(errors::add);
    page.onDialog(dialog -> errors.add("a dialog: " + dialog.message()));
    // What the security policy blocks shows up only here.
    page.onConsoleMessage(
        message -> {
          if (message.type().equals("error")
              && !message.text().contains("the server responded with a status of 4")) {
            errors.add(message.text());
          }
        });
  }

  @AfterEach
  void nothingWentWrongInIt() {
    page.context().close();
    assertThat(errors).isEmpty();
  }

  private void signIn() {
    page.navigate(cli.out("console").strip());
  }

  private int open(String path) {
    return page.navigate(TestLedger.shared().url() + "/console/" + path).status();
  }

  private void press(String label) {
    page.locator("main :is(a, button):text-is('" + label + "')").first().click();
  }

  private void shows(String... texts) {
    for (String text : texts) {
      assertThat(page.locator("main")).containsText(text);
    }
  }

  private void isAccessible() {
    assertThat(new AxeBuilder(page).analyze().getViolations())
        .filteredOn(violation -> violation.getImpact().matches("serious|critical"))
        .map(
            violation ->
                page.url() + " " + violation.getId() + " " + violation.getNodes().get(0).getHtml())
        .isEmpty();
  }

  @Test
  void everyPageTellsItsPartOfTheSceneInLightAndDarkAndOnANarrowScreen() {
    String share = cli.out("holders --claim research/pretrain --device gpu-0 -o name").strip();
    Map<String, String> pages = new LinkedHashMap<>();
    pages.put("fleet", "20Gi over 60Gi");
    pages.put("fleet?groupBy=pool", "rack3-b of gpu.example.com");
    pages.put("fleet?groupBy=class", "rack1-a/nic-0");
    pages.put("fleet?groupBy=resources", "of 256Gi");
    pages.put("summary", "24 devices");
    pages.put("node?name=rack3-b", "Node rack3-b was lost");
    pages.put("device?pool=rack2-a&name=gpu-0", "research/pretrain");
    pages.put("share?id=" + share, "was granted 80Gi of memory on gpu-0");
    pages.put(
        "claim?tenant=vision&name=segmenter",
        "is being resized from 20Gi of memory to 10Gi of memory");
    pages.put("pod?tenant=research&name=sweep", "is told to stop (preempted)");
    pages.put("event?position=0", "The cluster was created.");
    pages.put("tenants", "inference");
    pages.put("tenant?name=speech", "Claim speech/whisper-xl was refused.");
    pages.put("events?type=volumelimit.reported", "3 of 2 slots are taken");
    pages.put("findings", "Volume overcommit");
    pages.put("search?q=segmenter", "Pod vision/segmenter");
    pages.put("fit", "No answer yet");
    pages.put("operations", "speech/more-cpu");
    pages.put("act?action=fence&name=rack3-b", "Be sure that it is powered off");
    signIn();

    int count = 0;
    for (Map.Entry<String, String> each : pages.entrySet()) {
      boolean other = count++ % 2 == 1;
      page.emulateMedia(
          new Page.EmulateMediaOptions()
              .setColorScheme(other ? ColorScheme.DARK : ColorScheme.LIGHT));
      page.setViewportSize(1280, 900);
      assertThat(open("demo/" + each.getKey())).as(each.getKey()).isEqualTo(200);
      shows(each.getValue(), "Simulated data");
      isAccessible();
      page.setViewportSize(360, 700);
      assertThat((Integer) page.evaluate("document.documentElement.scrollWidth"))
          .as(each.getKey())
          .isLessThanOrEqualTo(360);
    }
    assertThat(
            TestLedger.shared()
                .context()
                .getBeansOfType(dev.shareledger.audit.console.page.Page.class)
                .values())
        .map(each -> each.name())
        .filteredOn(name -> !name.matches("evidence|usage.csv"))
        .allMatch(
            name -> pages.keySet().stream().anyMatch(path -> path.split("\\?")[0].equals(name)));
  }

  @Test
  void anEmptyClusterAndAWrongAddressSayWhatToDoNext() {
    Cluster empty =
        new Cluster(TestLedger.shared().admin(), TestLedger.shared().admin().newCluster());
    empty.audit("/gaps");
    signIn();

    Map.of(
            "fleet",
            "shareledger demo",
            "tenants",
            "Apply one",
            "findings",
            "Nothing is wrong",
            "operations",
            "None has run",
            "search?q=x",
            "Give a whole ShareID",
            "node?name=x",
            "Check the spelling",
            "fleet?at=whenever",
            "Go back and correct it",
            "fleet?at=2001-01-01",
            "See the whole fleet")
        .forEach(
            (path, advice) -> {
              open(empty.name() + "/" + path);
              shows(advice);
            });
    isAccessible();
  }

  @Test
  void theFleetGoesBackInTimeByKeyboardAndKeepsTheMomentInItsAddress() {
    long beforeTheFault =
        Long.parseLong(
                cli.cluster()
                    .audit("/findings?kind=Overcommit")
                    .get(0)
                    .at("/cause/position")
                    .asString())
            - 1;
    signIn();
    open("demo/fleet?atPosition=" + (beforeTheFault + 1));
    shows("20Gi over 60Gi");

    page.locator("#slider").press("ArrowLeft");

    page.waitForURL("**/fleet?atPosition=" + beforeTheFault);
    assertThat(page.locator("main")).not().containsText("20Gi over 60Gi");
    assertThat(page.locator("#slider")).isFocused();
    page.locator("[name=at]")
        .fill(cli.cluster().audit("/events?type=share.allocated").get(0).get("time").asString());
    page.locator("[name=at]").press("Enter");
    shows("1 tenant");
    assertThat(page.locator(".groups a[href*='/share?']")).hasCount(2);
  }

  @Test
  void theLiveTailShowsANewEventOnceAndItsMarkupAsText() {
    signIn();
    open("demo/events?tenant=speech");
    press("Follow live");
    shows("Live");

    cli.out("freeze -n speech --reason", MARKUP);
    cli.out("thaw -n speech --reason again");

    assertThat(page.locator("#tail .told").first()).containsText("Grants go on for tenant speech");
    assertThat(
            page.locator("#tail summary q")
                .filter(new com.microsoft.playwright.Locator.FilterOptions().setHasText(MARKUP)))
        .hasCount(1);
    assertThat(page.locator("#planted")).hasCount(0);
    page.keyboard().press("/");
    page.keyboard().type(MARKUP);
    page.keyboard().press("Enter");
    shows("Search");
    assertThat(page.locator("#planted")).hasCount(0);
  }

  @Test
  void aRebuildAndAnApprovalAskForAReasonAndAreRecordedUnderTheUsersName() {
    signIn();
    open("demo/operations");

    press("Rebuild");
    page.locator("[name=reason]").fill(MARKUP);
    press("Rebuild");

    assertThat(page.locator("#jobs")).containsText("Rebuild audit Succeeded");
    assertThat(page.locator("#jobs q")).hasText(MARKUP);
    press("Approve");
    page.locator("[name=reason]").fill("The peak is real");
    press("Approve");
    shows("None waits.");
    JsonNode event =
        cli.json("history --pod inference/chat --type pod.resize.accepted").at("/items/0");
    assertThat(event.get("actor").asString() + ": " + event.get("reason").asString())
        .endsWith("admin: The peak is real");
  }

  @Test
  void aDryRunIsExplainedAtAnAddressThatCanBeSharedAndRecordsNothing() {
    signIn();
    open("demo/fit");
    press("Try it");
    shows("trial would fit on");

    page.locator("textarea").fill(page.locator("textarea").inputValue().replace("20Gi", "200Gi"));
    press("Try it");
    shows("It would be refused");
    page.navigate(page.url());

    shows("It would be refused", "120Gi");
    isAccessible();
    assertThat(cli.cluster().audit("/events?claim=trial")).isEmpty();
  }

  @Test
  void evidenceAndUsageAreDownloaded(@TempDir Path folder) throws IOException {
    signIn();
    page.locator("[name=q]").fill("whisper-xl");
    page.locator("[name=q]").press("Enter");
    Path bundle = page.waitForDownload(() -> press("Download evidence")).path();
    Path key = Files.writeString(folder.resolve("key"), cli.out("key"));
    assertThat(cli.out("verify --bundle " + bundle + " --key " + key))
        .contains("claim.refused", "Proved");

    open("demo/tenant?name=research");
    assertThat(page.waitForDownload(() -> press("Download CSV by claim")).path())
        .content()
        .contains("pretrain")
        .doesNotContain("segmenter");
  }

  @Test
  void anAuditorOfOneTenantSignsInAtTheIssuerAndSeesNoOther() {
    MockOAuth2Server issuer = new MockOAuth2Server();
    issuer.start(InetAddress.getLoopbackAddress(), 0);
    Map<String, Object> settings = new HashMap<>(TestLedger.shared().settings());
    settings.remove("shareledger.auth.public-key");
    settings.put("shareledger.port", Loopback.freePort());
    String url = "http://" + Loopback.ADDRESS + ":" + settings.get("shareledger.port");
    settings.putAll(
        Map.of(
            "shareledger.auth.issuer",
            issuer.issuerUrl("company").toString(),
            "shareledger.console.url",
            url,
            "shareledger.console.links",
            false,
            "shareledger.console.client-id",
            "console",
            "shareledger.console.client-secret",
            "secret"));
    issuer.enqueueCallback(auditorOfVision());
    try (ConfigurableApplicationContext unused = Services.start(settings, AuditApi.class)) {
      page.navigate(url + "/console/demo/claim?tenant=vision&name=segmenter");

      shows("Claim segmenter");
      assertThat(page.locator(".user")).containsText("vision-auditor");
      assertThat(page.evaluate("document.cookie")).isEqualTo("");
      for (String path :
          List.of(
              "",
              "events",
              "findings",
              "tenants",
              "node?name=rack1-a",
              "device?pool=rack1-a&name=gpu-0",
              "search?q=research/pretrain",
              "operations")) {
        assertThat(page.navigate(url + "/console/demo/" + path).status()).as(path).isEqualTo(200);
        assertThat(page.content().replace("research/pretrain", ""))
            .as(path)
            .doesNotContain("research", "inference", "speech");
      }
      for (String path :
          List.of(
              "fleet",
              "summary",
              "tenant?name=research",
              "pod?tenant=research&name=sweep",
              "usage.csv?name=research",
              "evidence?tenant=research")) {
        assertThat(page.navigate(url + "/console/demo/" + path).status()).as(path).isEqualTo(403);
      }
      page.locator("text=Sign out").click();
      shows("Signed out");
      assertThat(page.context().cookies()).isEmpty();
      assertThat(page.navigate(url + "/console/-/callback?code=stolen&state=guessed").status())
          .isEqualTo(401);
    } finally {
      issuer.shutdown();
    }
  }

  /** With so many groups that the token needs more than one cookie. */
  private static DefaultOAuth2TokenCallback auditorOfVision() {
    List<String> groups = IntStream.range(0, 300).mapToObj(group -> "some-group-" + group).toList();
    return new DefaultOAuth2TokenCallback(
        "company",
        "vision-auditor",
        "JWT",
        List.of("shareledger"),
        Map.of("roles", List.of("auditor"), "namespaces", List.of("vision"), "groups", groups),
        3_600);
  }
}
