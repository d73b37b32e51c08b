package dev.shareledger.e2e.console;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shareledger.e2e.cli.Cli;
import dev.shareledger.e2e.process.Child;
import dev.shareledger.e2e.support.Cluster;
import dev.shareledger.e2e.support.Installed;
import dev.shareledger.e2e.support.TestLedger;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.json.JsonMapper;

/** The alert rules and the dashboard. */
class MonitoringIT {
  private static final Path FILES = Cli.ROOT.resolve("deploy/monitoring");

  /** Series on which every alert fires, with their values. */
  private static final Map<String, String> TROUBLE =
      Map.ofEntries(
          Map.entry(
              "http_server_requests_seconds_bucket{method='POST',uri='/v1/clusters/{cluster}/namespaces/{namespace}/claims',le='1'}",
              "0+60x130"),
          Map.entry(
              "http_server_requests_seconds_bucket{method='POST',uri='/v1/clusters/{cluster}/namespaces/{namespace}/claims',le='+Inf'}",
              "0+60x130"),
          Map.entry("shareledger_shares_enforce_seconds_bucket{le='60'}", "0+60x130"),
          Map.entry("shareledger_shares_enforce_seconds_bucket{le='+Inf'}", "0+60x130"),
          Map.entry("shareledger_refusals_total", "0+30x130"),
          Map.entry("shareledger_commands_total{command='AllocateClaim'}", "0+60x130"),
          Map.entry("shareledger_view_lag_seconds", "61+0x130"),
          Map.entry("shareledger_shares_unknown", "1+0x130"),
          Map.entry("shareledger_findings{kind='CounterOvercommit'}", "1+0x130"),
          Map.entry("shareledger_volume_limit_age_seconds", "3601+0x130"),
          Map.entry("shareledger_mirror_gap_seconds", "121+0x130"),
          Map.entry("shareledger_checkpoint_age_seconds", "301+0x130"),
          Map.entry("shareledger_log_bytes", "0+20000000x130"),
          Map.entry("shareledger_commit_failures_total", "0+1x130"),
          Map.entry("shareledger_load_failures_total", "0+0x130"),
          Map.entry("shareledger_recovery_lost", "1+0x130"),
          Map.entry("up{job='shareledger'}", "0+0x130"));

  @TempDir Path folder;

  private String promtool(String... words) throws IOException {
    return Child.run(
            folder,
            Map.of(),
            Stream.concat(Stream.of(Installed.program("promtool").toString()), Stream.of(words))
                .toArray(String[]::new))
        .success();
  }

  private static List<String> queries() {
    return JsonMapper.shared().readTree(FILES.resolve("dashboard.json")).findValuesAsString("expr");
  }

  private Path write(String name, Object json) throws IOException {
    return Files.writeString(folder.resolve(name), JsonMapper.shared().writeValueAsString(json));
  }

  @Test
  void promtoolAcceptsTheConfigurationTheRulesAndTheDashboardsQueries() throws IOException {
    Files.copy(FILES.resolve("rules.yml"), folder.resolve("rules.yml"));
    Path token = Files.createFile(folder.resolve("token"));
    Files.writeString(
        folder.resolve("prometheus.yml"),
        Files.readString(FILES.resolve("prometheus.yml"))
            .replace("/run/secrets/metrics-token", token.toString()));
    List<Map<String, String>> asRules =
        queries().stream()
            .map(query -> Map.of("record", "q" + Math.abs((long) query.hashCode()), "expr", query))
            .toList();
    write("panels.yml", Map.of("groups", List.of(Map.of("name", "panels", "rules", asRules))));

    assertThat(promtool("check", "config", "prometheus.yml")).contains("17 rules found");
    assertThat(promtool("check", "rules", "panels.yml")).contains(asRules.size() + " rules found");
  }

  @Test
  void everyAlertFiresInTroubleAndNoneWhenAllIsWell() throws IOException {
    long alerts =
        Files.readAllLines(FILES.resolve("rules.yml")).stream()
            .filter(line -> line.contains("- alert:"))
            .count();
    write(
        "test.yml",
        Map.of(
            "rule_files",
            List.of(FILES.resolve("rules.yml").toString()),
            "evaluation_interval",
            "1m",
            "tests",
            List.of(
                firing(alerts, TROUBLE::get),
                firing(0, series -> series.startsWith("up") ? "1+0x130" : "0+0x130"))));

    assertThat(promtool("test", "rules", "test.yml")).contains("SUCCESS");
  }

  private static Map<String, Object> firing(long alerts, UnaryOperator<String> values) {
    return Map.of(
        "interval",
        "1m",
        "input_series",
        TROUBLE.keySet().stream()
            .map(series -> Map.of("series", series, "values", values.apply(series)))
            .toList(),
        "promql_expr_test",
        List.of(
            Map.of(
                "expr",
                "count(ALERTS{alertstate='firing'}) or vector(0)",
                "eval_time",
                "2h",
                "exp_samples",
                List.of(Map.of("labels", "{}", "value", alerts)))));
  }

  @Test
  void everyMetricThatTheyNameIsExported() throws IOException {
    Demo.cli();
    Cluster.expect(
        201, TestLedger.shared().admin().send("POST", "/v1/clusters/monitored/feeds", "{}"));
    String rules = Files.readString(FILES.resolve("rules.yml"));
    List<String> named =
        Pattern.compile("(shareledger|http)[_:][\\w:]+")
            .matcher(rules + queries())
            .results()
            .map(MatchResult::group)
            .filter(name -> !rules.contains("record: " + name + "\n"))
            .distinct()
            .toList();

    assertThat(named).hasSizeGreaterThan(12);
    Cluster.eventually(
        () -> {
          String exported = TestLedger.shared().admin().get("/actuator/prometheus").text();
          assertThat(exported.lines().map(line -> line.split("[{ ]")[0]).distinct())
              .containsAll(named);
          assertThat(exported)
              .containsPattern("method=\"POST\".*uri=\"/v1/clusters/.*/claims\",le=")
              .contains("command=\"Allocate", "command=\"Place", "command=\"Resize");
        });
  }
}
