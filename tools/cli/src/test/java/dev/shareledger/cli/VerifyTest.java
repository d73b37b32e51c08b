package dev.shareledger.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.shareledger.cli.json.Json;
import dev.shareledger.domain.command.Outcome;
import dev.shareledger.ledger.proof.SigningKey;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.FutureTask;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Timeout(120)
class VerifyTest extends VerbTest {
  private static final SigningKey FIRST = SigningKey.of("first");
  private static final SigningKey SECOND = SigningKey.of("second");
  private static final String NEXT_ORIGIN = ForgingServer.ORIGIN + "~2";

  private ForgingServer ledger;

  @BeforeEach
  void startALedger() throws IOException {
    ledger = new ForgingServer();
    ledger.growTo(10);
    environment.put("SHARELEDGER_SERVER", ledger.url());
  }

  @AfterEach
  void stopIt() {
    ledger.close();
  }

  private Outcome passes(String line, String... more) {
    Outcome outcome = run(line, more);
    assertThat(outcome.exitCode()).as("%s", outcome).isZero();
    return outcome;
  }

  private String fails(String line, String... more) {
    Outcome outcome = run(line, more);
    assertThat(outcome.exitCode()).as("%s", outcome).isEqualTo(1);
    return outcome.err();
  }

  private String file(String name, String text) throws IOException {
    return Files.writeString(home.resolve(name), text).toString();
  }

  private String[] files(int size) throws IOException {
    return new String[] {
      "--export",
      file("log", ledger.export(0, size)),
      "--checkpoint",
      file("checkpoint", ledger.checkpoint()),
      "--key",
      file("key", ledger.verifierKeys())
    };
  }

  @Test
  void theFirstUseSaysThatItTrustsTheKeyAndTheNextDemandsAProof() {
    assertThat(passes("verify").err()).contains("on first use");
    ledger.growTo(15);
    Outcome second = passes("verify");
    assertThat(second.err()).isEmpty();
    assertThat(second.out()).contains("Verified 15 events", "remembered checkpoint of 10 events");
    assertThat(ledger.seen).contains("proofs/consistency?from=10&to=15");
  }

  @Test
  void aSignedForkFailsForGoodWithItsPositionAndBothCheckpoints() throws IOException {
    String before = ledger.checkpoint();
    passes("verify");
    ledger.rewrite(6, 12, "forger");

    assertThat(fails("verify --quick")).contains("Forked", "its proof does not hold");
    assertThat(fails("verify")).contains("position 6: Forked");
    Path evidence =
        Path.of(Json.parse(run("verify -o json").out().getBytes(UTF_8)).text("evidence"));
    assertThat(Files.readString(evidence.resolve("remembered.checkpoint"))).isEqualTo(before);
    assertThat(Files.readString(evidence.resolve("served.checkpoint")))
        .isEqualTo(ledger.checkpoint());

    ledger.rewrite(6, 10, "forger");
    assertThat(fails("verify --quick")).contains("one size and two roots");
    ledger.rewrite(6, 8, "admin");
    assertThat(fails("verify")).contains("positions 8 to 9: Shrunk");
    ledger.growTo(11);
    passes("verify");
  }

  @Test
  void aNewKeyIsTakenOnlyOnTheWordOfThePinnedOneOrOfTheUser() throws IOException {
    passes("verify");
    ledger.keys = List.of(SECOND);
    assertThat(fails("verify")).contains("UnknownKey");

    ledger.keys = List.of(SECOND, FIRST);
    assertThat(passes("verify --no-rotation").err()).isEmpty();
    assertThat(passes("verify").err()).contains("key is now " + SECOND.verifier(ledger.origin));
    ledger.keys = List.of(SECOND);
    passes("verify");
    String old = file("old", FIRST.verifier(ledger.origin).toString());
    passes("verify --key", old);
    assertThat(fails("verify --no-rotation --key", old)).contains("UnknownKey");

    ledger.keys = List.of(FIRST);
    assertThat(fails("verify")).contains("UnknownKey");
    ledger.keys = List.of(SigningKey.of("third"));
    passes("verify --key", file("new", ledger.verifierKeys()));
    passes("verify");
  }

  @Test
  void aKeyThatMerelySignsBesideThePinnedOneIsNotTrusted() {
    passes("verify");
    ledger.keys = List.of(SECOND, FIRST);
    ledger.firstKeyIntrudes = true;
    assertThat(passes("verify").err()).doesNotContain("key is now");

    ledger.firstKeyIntrudes = false;
    ledger.keys = List.of(SECOND);
    assertThat(fails("verify")).contains("UnknownKey");
  }

  @Test
  void aGivenKeyOverridesOneThatWasTrustedOnFirstUse() throws IOException {
    passes("verify");
    assertThat(fails("verify --key", file("key", SECOND.verifier(ledger.origin).toString())))
        .contains("UnknownKey");
  }

  @Test
  void aNewOriginNeedsTheUsersWordAndExcusesOnlyTheLoss() {
    passes("verify");
    ledger.rewrite(4, 7, "forger");
    ledger.acceptLoss(NEXT_ORIGIN, 10);
    assertThat(fails("verify")).contains("NewOrigin", "--accept-origin " + NEXT_ORIGIN);
    assertThat(fails("verify --quick --accept-origin " + NEXT_ORIGIN)).contains("without --quick");
    assertThat(fails("verify --accept-origin another")).contains("NewOrigin");
    assertThat(fails("verify --accept-origin " + NEXT_ORIGIN)).contains("position 4: Rewritten");

    ledger.origin = ForgingServer.ORIGIN;
    ledger.rewrite(4, 7, "admin");
    ledger.acceptLoss(NEXT_ORIGIN, 10);
    assertThat(passes("verify --accept-origin " + NEXT_ORIGIN).out())
        .contains("position 7", "LossAccepted by operator", "3 published events were lost");
    passes("verify");
  }

  @Test
  void aServerCannotSpareItselfTheCheckOfItsEvents() {
    passes("verify");
    ledger.hidesEvents = true;

    assertThat(fails("verify")).contains("refuses to show the events");
    passes("verify --quick");
  }

  @Test
  void aChangeOfOriginDoesNotExcuseAnExportFromAnEarlierCheckpoint() throws IOException {
    String verify = "verify --earlier " + file("earlier", ledger.checkpoint());
    ledger.rewrite(1, 1, "forger");
    ledger.acceptLoss(NEXT_ORIGIN, 10);
    assertThat(fails(verify, files(2))).contains("NewOrigin");
    passes(verify + " --accept-origin " + NEXT_ORIGIN, files(2));

    ledger.acceptLoss(ForgingServer.ORIGIN, 2);
    ledger.rewrite(3, 12, "forger");
    assertThat(fails(verify + " --accept-origin " + ForgingServer.ORIGIN, files(12)))
        .contains("position 2: WrongOrigin");
  }

  @Test
  void anotherLogAtTheSameAddressIsAcceptedAsSuch() {
    passes("verify");
    ledger.origin = "ledger.test/default/2";
    ledger.rewrite(0, 12, "admin");
    assertThat(fails("verify")).contains("NewOrigin");
    assertThat(passes("verify --accept-origin " + ledger.origin).err())
        .contains("does not continue the remembered one");
  }

  @Test
  void eventsThatTheServerDoesNotSignAreNotPassedOverInSilence() {
    ledger.unsigned = 3;
    assertThat(passes("verify").out())
        .contains("3 newer events, which the server has not signed yet");
  }

  @Test
  void aDamagedStateIsNotTakenForAFirstUse() throws IOException {
    passes("verify --state", home.toString());
    file("state.json", "{\"checkp");
    assertThat(fails("verify --state", home.toString())).contains("state.json is damaged");
  }

  private static void await(BooleanSupplier condition) throws InterruptedException {
    while (!condition.getAsBoolean()) {
      Thread.sleep(10);
    }
  }

  private void awaitTwoMoreRequests() throws InterruptedException {
    int count = ledger.seen.size();
    await(() -> ledger.seen.size() >= count + 2);
  }

  private void awaitArchived(int count) throws InterruptedException {
    await(
        () ->
            home.resolve("archive")
                    .toFile()
                    .list((folder, name) -> name.endsWith(".checkpoint"))
                    .length
                == count);
  }

  private FutureTask<Outcome> follow(String... more) throws IOException {
    Path archive = Files.createDirectories(home.resolve("archive"));
    String[] words =
        Stream.concat(Stream.of(archive.toString()), Stream.of(more)).toArray(String[]::new);
    FutureTask<Outcome> task =
        new FutureTask<>(
            () -> run("verify --follow -o json --interval 100ms --retry-for 0 --archive", words));
    Thread thread = new Thread(task);
    thread.setDaemon(true);
    thread.start();
    return task;
  }

  @Test
  void followingRidesOutOutagesReadsOnlyWhatIsNewAndStopsAtAFork() throws Exception {
    FutureTask<Outcome> following = follow("--token-file", file("token", "secret\n"));
    awaitArchived(1);
    for (int status : new int[] {503, 404}) {
      ledger.failWith = status;
      awaitTwoMoreRequests();
    }
    ledger.token = "renewed";
    ledger.failWith = 0;
    ledger.growTo(14);
    awaitTwoMoreRequests();
    file("token", "renewed\n");
    awaitArchived(2);
    ledger.rewrite(12, 16, "forger");

    Outcome outcome = following.get();
    assertThat(outcome.exitCode()).isEqualTo(1);
    assertThat(outcome.err())
        .contains("nothing is being verified", "verifying again", "position 12: Forked");
    assertThat(outcome.out().lines().map(line -> Json.parse(line.getBytes(UTF_8))))
        .map(line -> line.text("checkpoint", "size") + " " + line.text("verified"))
        .containsExactly("10 true", "14 true", "16 false");
    assertThat(ledger.seen).contains("export?size=14&fromPosition=10");
    assertThat(fails("verify --archive " + home.resolve("archive"), files(16)))
        .contains("between position 10 and position 13: Forked");
  }

  @Test
  void followingEndsWhenItsOnlyTokenDoes() throws Exception {
    FutureTask<Outcome> following = follow();
    awaitArchived(1);
    ledger.token = "renewed";
    assertThat(following.get().err()).contains("Give a valid token");
  }

  @Test
  void anExportMustBeThatOfTheCheckpointAndTheKeyItsSigner() throws IOException {
    assertThat(passes("verify", files(10)).out())
        .startsWith("Verified 10 events of " + ForgingServer.ORIGIN);
    String[] files = files(10);
    ledger.growTo(12);
    assertThat(fails("verify --earlier " + file("newer", ledger.checkpoint()), files))
        .contains("Shrunk", "--ignore-newer");
    assertThat(passes("verify --ignore-newer --earlier " + home.resolve("newer"), files).out())
        .contains("Not checked");
    file("log", ledger.export(0, 12));
    assertThat(fails("verify", files))
        .contains("positions 10 to 11: NotCovered", "shareledger export --size 10");
    file("checkpoint", ledger.checkpoint().replace("\n12\n", "\n10\n"));
    assertThat(fails("verify", files)).contains("it has been changed");
    file("key", SECOND.verifier(ledger.origin).toString());
    assertThat(fails("verify", files)).contains("not by " + SECOND.verifier(ledger.origin).id());
    assertThat(ledger.seen).isEmpty();
  }

  @Test
  void bothVerbsReadStandardInputAndShowTheirProgress() throws IOException {
    environment.put("SHARELEDGER_PROGRESS", "always");
    String[] files = files(10);
    assertThat(passes("verify", files).err()).contains("Verifying", "100%");
    stdin = ledger.export(0, 10).strip();
    files[1] = "-";
    passes("verify", files);
    Outcome replayed = passes("replay --export -");
    assertThat(replayed.out()).contains("after position 9");
    assertThat(replayed.err()).contains("Replaying");
    assertThat(passes("replay --export - --device typo").err())
        .contains("no slice in the export has such a device");
    assertThat(fails("replay --export - --at-position 10")).contains("ends at position 9");
  }

  @ParameterizedTest
  @CsvSource({
    "verify --checkpoint c, --checkpoint needs --export",
    "verify --export e --checkpoint c, --export needs --checkpoint FILE and --key FILE",
    "verify --export e --follow, --follow does not go with --export",
    "verify --export e --cluster prod, --cluster does not go with --export",
    "verify --interval 1s, --interval needs --follow",
    "verify --follow --interval 0, at least 100ms",
    "replay --export e --at 2h --at-position 3, not both",
    "replay --export e --at 2h --from 3h, do not go with",
    "replay --export e --at-position -1, count from 0",
    "replay --export e --from 2h --to 3h, is before --from"
  })
  void aFlagIsHonouredOrRefused(String line, String message) {
    Outcome outcome = run(line);
    assertThat(outcome.exitCode()).isEqualTo(2);
    assertThat(outcome.err()).contains(message);
  }
}
