package dev.shareledger.e2e.openapi;

import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import dev.shareledger.e2e.support.Chromium;
import dev.shareledger.e2e.support.Reply;
import dev.shareledger.e2e.support.TestLedger;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BooleanSupplier;
import org.junit.jupiter.api.Test;

/** The API page, in a real browser. */
class PageIT {
  private static final double PATIENCE_MILLIS = 120_000;

  private final List<String> requested = new ArrayList<>();
  private final List<String> errors = new ArrayList<>();

  @Test
  void showsEveryRouteAndSendsACommandWithoutLeavingItsOrigin() {

    TestLedger ledger = TestLedger.shared();
    String cluster = ledger.admin().newCluster();
    try (Chromium chromium = new Chromium()) {
      Page page = watched(chromium.browser().newPage());
      page.navigate(ledger.url() + "/docs#/Inventory/apply");
      page.locator("#operations-Inventory-apply .try-out__btn").waitFor();

      signIn(
          page,
          ledger
              .tokens()
              .mint("reader", List.of("admin"), List.of(), List.of(), null, Duration.ofHours(1)));
      Locator apply = page.locator("#operations-Inventory-apply");
      scrollUntil(page, () -> apply.count() > 0);
      apply.locator(".try-out__btn").click();
      apply.locator("tr[data-param-name=cluster] input").fill(cluster);
      awaitTyped(page, cluster);
      apply.locator(".execute").click();

      Locator answer = apply.locator(".live-responses-table tbody");
      assertThat(answer.locator(".response-col_status").innerText()).isEqualTo("200");
      assertThat(answer.innerText()).contains("node-a-gpus", "created");
      assertThat(apply.innerText()).contains("x-roles");
      assertThat(page.locator(".errors-wrapper").allInnerTexts()).isEmpty();
      Set<String> shown = new HashSet<>();
      scrollUntil(
          page,
          () -> {
            ((List<?>)
                    page.locator(".opblock").evaluateAll("blocks => blocks.map(block => block.id)"))
                .forEach(id -> shown.add(id.toString().replaceFirst(".*-", "")));
            return shown.size() >= Described.operations().size();
          });
      assertThat(shown)
          .containsExactlyInAnyOrderElementsOf(
              Described.operations().stream().map(Operation::id).toList());
    }

    Reply slice = ledger.admin().get("/v1/clusters/" + cluster + "/resourceslices/node-a-gpus");
    assertThat(slice.status()).isEqualTo(200);
    assertThat(requested).allMatch(url -> url.startsWith(ledger.url() + "/"));
    assertThat(errors).isEmpty();
  }

  private Page watched(Page page) {
    page.setDefaultTimeout(PATIENCE_MILLIS);
    page.onRequest(request -> requested.add(request.url()));
    page.onPageError(errors::add);
    // A request that the page's security policy blocks shows up only here.
    page.onConsoleMessage(
        message -> {
          if (message.type().equals("error")) {
            errors.add(message.text());
          }
        });
    return page;
  }

  /** From the top. With so many routes, the page draws only those that are in view. */
  private static void scrollUntil(Page page, BooleanSupplier done) {
    String drawn =
        "() => new Promise(go => requestAnimationFrame(() => requestAnimationFrame(go)))";
    page.evaluate("window.scrollTo(0, 0)");
    page.evaluate(drawn);
    for (int screens = 0; !done.getAsBoolean(); screens++) {
      assertThat(screens).as("half screens scrolled").isLessThan(500);
      page.evaluate("window.scrollBy(0, innerHeight / 2)");
      page.evaluate(drawn);
    }
  }

  private static void signIn(Page page, String token) {
    page.locator(".auth-wrapper .authorize").click();
    page.locator(".auth-container input").fill(token);
    page.locator(".auth-btn-wrapper .authorize").click();
    page.locator(".auth-btn-wrapper .btn-done").click();
  }

  /** The form takes a typed value only after a pause. Sent sooner, it would use the example's. */
  private static void awaitTyped(Page page, String cluster) {
    page.waitForFunction(
        "name => ui.specSelectors.parameterValues(['/v1/clusters/{cluster}/apply', 'post'])"
            + ".get('path.cluster') === name",
        cluster);
  }
}
