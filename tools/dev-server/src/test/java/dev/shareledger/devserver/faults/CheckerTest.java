package dev.shareledger.devserver.faults;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.shareledger.cli.json.Json;
import dev.shareledger.ledger.tree.Hash;
import dev.shareledger.ledger.tree.TreeHead;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The checker finds each kind of fault that is planted in a history. */
class CheckerTest {
  private static final String SLICE =
      "{'object':{'driver':'d','pool':{'name':'p'},'devices':[{'name':'g','capacity':{'memory':{'value':'80Gi'}}}]}}";

  private final List<byte[]> log = new ArrayList<>();
  private final List<Call> calls = new ArrayList<>();
  private final List<Json> views = new ArrayList<>();
  private final List<String> checkpoints = new ArrayList<>();

  CheckerTest() {
    append("resourceslice.applied", "", SLICE);
    grant("a", 50);
    checkpoints.add(
        "origin\n2\n"
            + TreeHead.EMPTY.append(log.get(0)).head().append(log.get(1)).head().root()
            + "\n");
  }

  private void append(String type, String reference, String data) {
    String previous = log.isEmpty() ? "" : Hash.ofLeaf(log.get(log.size() - 1)).toString();
    log.add(
        "{'type':'dev.shareledger.%s.v1','sequence':'%d','prevhash':'%s','reference':'%s','commandid':'%2$d','data':%5$s}"
            .formatted(type, log.size(), previous, reference, data)
            .replace('\'', '"')
            .getBytes(UTF_8));
  }

  private void record(String reference, String share, int gib) {
    views.add(Json.object("id", share, "pool", "p", "device", "g", "fromPosition", log.size()));
    append(
        "share.allocated",
        reference,
        "{'shares':[{'id':'%1$s','driver':'d','pool':'p','device':'g','granted':{'memory':'%2$dGi'}}],'charges':[{'holder':'share:%1$s','resource':'capacity:d:p:g:memory','amount':'%2$dGi'}]}"
            .formatted(share, gib));
  }

  private void grant(String name, int gib) {
    calls.add(new Call(name, Call.Promise.RECORDED, log.size(), name));
    record(name, name, gib);
  }

  private List<String> faults() {
    Checker checker = new Checker(checkpoints);
    log.forEach(checker::event);
    checker.views(views);
    return checker.verdict(calls).stream().map(fault -> fault.split(":")[0]).distinct().toList();
  }

  @Test
  void aFullDeviceIsSoundAndOneMoreGibibyteIsNot() {
    grant("b", 30);
    assertThat(faults()).isEmpty();
    grant("c", 1);
    assertThat(faults()).containsExactly("overcommitted");
  }

  @Test
  void anAnswerWithoutItsEvent() {
    calls.add(new Call("b", Call.Promise.RECORDED, 1, "b"));
    assertThat(faults()).containsExactly("lost");
  }

  @Test
  void aCommandThatIsAppliedTwice() {
    record("a", "again", 10);
    assertThat(faults()).contains("doubled");
  }

  @Test
  void anEventThatNobodyAskedForOrThatWasDenied() {
    record("b", "b", 10);
    assertThat(faults()).containsExactly("unasked");
    calls.add(new Call("b", Call.Promise.NOT_RECORDED, 1, ""));
    assertThat(faults()).containsExactly("denied");
  }

  @Test
  void viewsThatLackAShareOrHaveEndedIt() {
    views.set(0, views.get(0).with("toPosition", 1));
    assertThat(faults()).containsExactly("views");
    views.clear();
    assertThat(faults()).containsExactly("views");
  }

  @ParameterizedTest
  @ValueSource(ints = {2, 3})
  void aCheckpointOfAnotherOrALongerLog(int size) {
    checkpoints.add("origin\n" + size + "\n" + Hash.of() + "\n");
    assertThat(faults()).containsExactly("inconsistent");
  }
}
