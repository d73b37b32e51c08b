package dev.shareledger.mirror.objects;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import tools.jackson.core.JsonParser;
import tools.jackson.core.ObjectReadContext;

class PrunerTest {
  private static String pruned(String json) {
    try (JsonParser parser =
        Pruner.JSON.createParser(ObjectReadContext.empty(), json.replace('\'', '"'))) {
      parser.nextToken();
      return new String(Pruner.object(parser, "Pod", "v1").json(), UTF_8).replace('"', '\'');
    }
  }

  @Test
  void dropsWhatMayBeSecretOrOnlyChurnsAndKeepsWhatItDoesNotKnow() {
    assertThat(
            pruned(
                """
        {'metadata': {'resourceVersion': '7', 'labels': {'env': 'prod'}, 'annotations': {'password': 'x', 'shareledger.dev/a': 'b'}},
         'spec': {'novelty': 1.50, 'containers': [{'name': 'a', 'env': [{'value': 'x'}], 'args': ['x']}]},
         'status': {'conditions': [{'type': 'Ready', 'lastHeartbeatTime': 'now'}]}}"""))
        .isEqualTo(
            "{'metadata':{'labels':{'env':'prod'},'annotations':{'shareledger.dev/a':'b'}},"
                + "'spec':{'novelty':1.50,'containers':[{'name':'a'}]},'status':{'conditions':[{'type':'Ready'}]},'kind':'Pod','apiVersion':'v1'}");
  }

  @Test
  void cutsWhatIsTooDeepAndRefusesWhatIsTooLarge() {
    assertThat(pruned("{'a':" + "[".repeat(200) + "]".repeat(200) + "}"))
        .contains("[".repeat(32) + "null");
    assertThatThrownBy(
            () -> pruned("{'a':'" + "x".repeat(Pruner.MAX_OBJECT_BYTES + 100_000) + "'}"))
        .hasMessageContaining("larger than 4 MiB");
  }
}
