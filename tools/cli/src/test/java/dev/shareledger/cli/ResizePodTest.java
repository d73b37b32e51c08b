package dev.shareledger.cli;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class ResizePodTest extends VerbTest {

  private static String pod(int version, String memory) {
    return "{'metadata': {'name': 'a', 'resourceVersion': '%d'}, 'spec': {'containers': [{'name': 'app', 'resources': {'requests': {'cpu': '1', 'memory': '%s'}, 'claims': [{'name': 'gpu'}]}}]}}"
        .formatted(version, memory);
  }

  @Test
  void aPodThatChangesMeanwhileIsReadAgainAndKeepsWhatWasNotNamed() {
    server
        .answer(200, pod(7, "1Gi"))
        .answer(412, "{}")
        .answer(200, pod(8, "2Gi"))
        .answer(202, pod(9, "2Gi"));

    assertThat(run("resize pod/a --set app:requests.cpu=2 --set limits.cpu=4").exitCode()).isZero();

    ScriptedServer.Seen sent = server.seen.get(3);
    assertThat(sent.body().replace(" ", "").replace('"', '\''))
        .isEqualTo(
            "{'containers':[{'name':'app','resources':{'requests':{'cpu':'2','memory':'2Gi'}}}],'resources':{'limits':{'cpu':'4'}}}");
    assertThat(sent.headers().getFirst("If-Match")).isEqualTo("\"8\"");
    assertThat(sent.key()).isNotEqualTo(server.seen.get(1).key());
  }

  @Test
  void theCallersOwnVersionIsNotReplaced() {
    server.answer(200, pod(7, "1Gi")).answer(412, "{}");

    assertThat(run("resize pod/a --set app:requests.cpu=2 --if-match 3").exitCode()).isOne();

    assertThat(server.seen).hasSize(2);
    assertThat(server.seen.get(1).headers().getFirst("If-Match")).isEqualTo("\"3\"");
  }
}
