package dev.shareledger.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shareledger.cli.shell.Terminal;
import dev.shareledger.domain.command.Outcome;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class UsageTest extends VerbTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "alocate | allocate?",
        "get gpus | there is no kind \"gpus\"",
        "get nodes -o xml | xml",
        "get nodes --state Released | apply only to a list of shares",
        "get node .. | \"..\" is not a name",
        "apply | apply needs -f",
        "delete nodes | delete needs the names of the nodes",
        "delete cluster c | cannot be deleted",
        "create node n | only a cluster",
        "allocate a | a claim needs --class",
        "allocate a --class gpu --capacity 10Gi | not \"10Gi\"",
        "allocate a --class gpu --capacity memory=1,memory=2 | names memory twice",
        "allocate a --class gpu --count 0 | at least 1, not 0",
        "allocate --class gpu | needs one of -f, --template, or a name with --class",
        "allocate a --class gpu --template t | needs one of",
        "allocate --template t --together | give -f",
        "allocate -f - --same-node --wait | cannot wait",
        "allocate --template t --wait --dry-run | keeps no claim",
        "allocate --template t --max-wait 1500ms | whole seconds from 1s to 30d",
        "allocate --template t --max-wait 31d | whole seconds from 1s to 30d",
        "allocate --template t --priority 2147483648 | 2147483648",
        "explain | explain needs one of",
        "explain a -o name | no -o name",
        "configure nodeChoice | expected NAME=VALUE",
        "configure nodechoice- | there is no setting \"nodechoice\"",
        "get claims --state Released | not a state of claims",
        "get shares --state Waiting | not a state of shares",
        "get claims --state Waiting --node a | apply only to a list of shares",
        "get template t -A | give -n instead of -A",
        "release a b --uid u | --uid names one claim",
        "release a b --if-match 3 | --if-match names the version of one object",
        "release a --idempotency-key é | printable ASCII",
        "release a --reason caf\uFFFD | not text in this locale",
        "history --from 03/04/2026 | put the year first",
        "history --limit 0 | at least 1, not 0",
        "status --server 127.0.0.1 | must be a URL",
        "resize a | resize needs --set",
        "resize a --set memory=20Gi | not \"memory=20Gi\"",
        "resize a --set gpu:memory=1,gpu:memory=2 | names gpu:memory twice",
        "resize a --set gpu:memory=1 --timeout 1s | --timeout needs --wait",
        "migrate-claim a --abort --node n | --abort takes no",
        "renew a --ttl 0 | --ttl takes whole seconds from 1s to 3650d, not 0s",
        "allocate --template t --ttl 1500ms | not 1500ms",
        "drain n --wait --dry-run | keeps no claim or change",
        "force-release 8b0c | needs --reason",
        "reclaiming pause | pause",
        "get assignments | give --node",
        "get pools a | can only be listed",
        "delete evictions a | can only be listed",
        "get pools --rule r | --rule can apply only to a list of evictions",
        "simulate-node | either the names of nodes, or --all",
        "simulate-node n --lease 2d | from 1s to 1d, not 172800s",
        "simulate-node n --fail terminal --fail-rate NaN | from 0 to 1, not NaN",
        "simulate-node n --fail-rate 0.5 | needs --fail",
        "simulate-node n --silent-for 1s | needs --silent-after",
        "simulate-node n --silent-after 1s --until-idle | never idle",
        "simulate-node n --working-set lots | not \"lots\"",
        "simulate-node n --driver d --never-ready | runs no pods",
        "place | place needs -f",
        "resize pod/a | one of --set, --rollback and --clear",
        "resize pod/a --rollback --clear | one of --set",
        "resize pod/a --set app:cpu=2 | not \"app:cpu=2\"",
        "resize pod/a --set limits.cpu=1,limits.cpu=2 | names limits.cpu twice",
        "resize pod/a --clear --wait | nothing to --wait for",
        "resize a --rollback | are for pod/NAME, not \"a\"",
        "approve a | pod/NAME or rollout/NAME, not \"a\"",
        "approve rollout/a --reject | --reject is for a pod",
        "rollout status | needs a name",
        "rollout start a --set app:limits.cpu=1 | --selector or --node-selector",
        "rollout start a -l app!=web --set app:limits.cpu=1 | not \"app!=web\"",
        "rollout start a -f - | either -f, or a name",
        "rollout resume a --canary 2 | are for start, not resume",
        "rollout pause a --no-rollback | is for abort, not pause",
        "explain pod/a --node n | are for claims",
        "delete pod a --grace-period -1 | at least 0, not -1",
        "delete node a --grace-period 0 | is for pods",
        "get claims --phase Running | only to a list of pods",
        "token --role root | root"
      })
  void aWrongCommandLineIsExplainedAndSendsNothing(String line, String complaint) {
    Outcome outcome = run(line);

    assertThat(outcome.exitCode()).isEqualTo(2);
    assertThat(outcome.out()).isEmpty();
    assertThat(outcome.err()).startsWith("error: ").contains(complaint);
    assertThat(server.seen).isEmpty();
  }

  @Test
  void flagsMayStandBeforeTheVerb() {
    assertThat(Arguments.normalize("-n", "get", "-A", "-ojson", "--token=t", "get", "claims"))
        .containsExactly("get", "-n", "get", "-A", "-ojson", "--token=t", "claims");
  }

  @Test
  void eachVerbIsFoundUnderItsOwnName() {
    assertThat(Main.withEveryVerb(Terminal.system()).getSubcommands().keySet())
        .filteredOn(
            verb -> !List.of("dev", "bench", "faults", "mirror", "serve", "migrate").contains(verb))
        .allSatisfy(
            verb -> assertThat(run(verb + " --help").out()).contains("shareledger " + verb));
  }

  @Test
  void completionOffersVerbsFlagsAndKinds() {
    assertThat(run("completion bash").out())
        .contains(
            "allocate",
            "bench",
            "--dry-run",
            "resourceslices",
            "explain",
            "resourceclaimtemplates",
            "Waiting",
            "complete -F");
  }
}
