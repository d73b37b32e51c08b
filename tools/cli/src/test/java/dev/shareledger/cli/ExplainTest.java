package dev.shareledger.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shareledger.cli.shell.Failure;
import dev.shareledger.domain.command.Outcome;
import org.junit.jupiter.api.Test;

/** The layout of explanations that a small cluster cannot be made to give. */
class ExplainTest extends VerbTest {
  @Test
  void everyKindOfObstacleIsWordedWithItsNumbers() {
    server.answer(
        409,
        """
        {'refusal': {'reason': 'NoFit', 'message': 'No node has room.', 'request': 'gpu/large', 'node': 'd', 'wanted': 4, 'found': 3, 'requests': [
          {'request': 'gpu/large', 'deviceClass': 'gpu', 'wanted': 4, 'fitting': 3,
           'rejected': {'capacity': 36000, 'counter': 12, 'fromTheFuture': 1, 'policy': 4, 'selector': 5000, 'taint': 80},
           'nearest': [
             {'node': 'a', 'device': 'gpu-0', 'rule': 'capacity', 'capacity': 'memory', 'requested': '12Gi', 'needed': '15Gi',
              'available': '10Gi', 'shortBy': '5Gi', 'holders': 3, 'heldBy': [4, 5, 6], 'heldByClaims': [
                {'namespace': 'ml', 'claim': 'x', 'shares': [{'device': 'gpu-0', 'shared': true, 'granted': {'memory': '5Gi'}}]}]},
             {'pool': 'rack', 'device': 'half-0', 'rule': 'counter', 'capacity': 'card/memory', 'needed': '20Gi',
              'available': '0', 'shortBy': '20Gi', 'holders': 1, 'heldBy': [7], 'heldByClaims': [
                {'namespace': 'ml', 'claim': 'y', 'shares': [{'device': 'full', 'shared': false}]}]},
             {'node': 'b', 'device': 'gpu-1', 'rule': 'policy', 'capacity': 'memory', 'needed': '12Gi', 'available': '8Gi', 'shortBy': '4Gi'},
             {'node': 'c', 'device': 'gpu-2', 'rule': 'taint', 'detail': 'repair:NoSchedule\\u001b', 'holders': 1, 'heldBy': [8]}],
           'largest': {'count': 3, 'countNode': 'd', 'capacity': {'memory': '10Gi'}, 'capacityNode': 'a'}},
          {'request': 'nic', 'deviceClass': 'nic', 'fitting': 0, 'rejected': {}, 'nearest': []}]}}
        """);

    assertThat(run("explain big -n ml --class gpu"))
        .isEqualTo(
            new Outcome(
                3,
                """
                ml/big does not fit (NoFit).
                  No choice of request gpu fits.
                  All devices must be usable from one node. The search came nearest on d, where request gpu/large
                  found 3 of the 4 that it needs.

                  Request gpu/large: 4 devices of class gpu  <- the search stopped here
                    Of 41,100 devices:
                       5,000  not selected (selector)
                          80  tainted
                           4  with no valid size that large (policy)
                      36,000  with too little left (capacity)
                          12  short of a shared counter
                           1  (fromTheFuture)
                           3  could serve it
                    Nearest misses:
                      gpu-0 on a: 5Gi short of memory; needs 15Gi (12Gi rounded up), has 10Gi
                        held by ml/x: memory=5Gi
                        and by 2 other claims
                      half-0 in pool rack: 20Gi short of counter card/memory; needs 20Gi, has 0
                        held by ml/y: all of full
                      gpu-1 on b: 4Gi short of memory; needs 12Gi, and its policy allows at most 8Gi
                      gpu-2 on c: tainted (repair:NoSchedule\\u001b)
                        held by 1 claim that this token may not read
                    Largest request that would fit now:
                      4 devices with memory=10Gi each, on a
                      3 devices as requested, on d

                  Request nic: all of a node's devices of class nic
                    There is no device to look at.
                """,
                ""));
    assertThat(server.lines())
        .containsExactly("POST /v1/clusters/default/namespaces/ml/claims?dryRun=true");
  }

  @Test
  void theSummarySaysOnlyWhatBearsOnTheClaim() {
    String refusal =
        "{'refusal': {'reason': 'NoFit', 'request': 'b', 'node': 'n', 'wanted': 1, 'found': 0, 'requests': [%s]}}";
    server
        .answer(409, refusal.formatted("{'request': 'b'}"))
        .answer(409, refusal.formatted("{'request': 'a'}, {'request': 'b'}"));

    assertThat(run("explain --template t").out())
        .contains("\n  On n, request b found 0 of the 1 that it needs.\n");
    assertThat(run("explain --template t").out())
        .containsIgnoringWhitespaces(
            "needs. Its numbers count what the requests before it would take.");
  }

  @Test
  void aSubjectThatIsOnlyAPlaceIsNotSaidTwice() {
    Failure failure = Failure.error("a.yaml:3: metadata.name: is required");

    assertThat(failure.about("the claim at a.yaml:3").sentence()).isEqualTo(failure.sentence());
    assertThat(failure.about("ml/a").sentence()).isEqualTo("ml/a: " + failure.sentence());
  }

  @Test
  void aSearchOutOfBudgetIsNotPassedOffAsNoRoom() {
    server.answer(409, "{'refusal': {'reason': 'SearchBudgetExceeded', 'message': 'It stopped.'}}");

    assertThat(run("explain --template t").out())
        .startsWith(
            "A claim from template default/t may or may not fit: the search ran out of budget")
        .contains("does not mean that there is no room")
        .doesNotContain("does not fit");
  }

  @Test
  void aWaitDoesNotTakeANewerClaimOfTheSameNameForItsOwn() {
    String claim =
        "{'metadata': {'name': 'a', 'namespace': 'ml', 'uid': '%s'}, 'status': {'ledger': {'state': '%s'}}}";
    server
        .answer(202, claim.formatted("old", "Waiting"))
        .answer(200, claim.formatted("new", "Allocated"));

    Outcome outcome = run("allocate a -n ml --class gpu --wait");

    assertThat(outcome.exitCode()).isEqualTo(3);
    assertThat(outcome.out()).isEmpty();
  }
}
