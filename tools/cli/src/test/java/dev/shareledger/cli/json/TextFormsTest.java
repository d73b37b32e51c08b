package dev.shareledger.cli.json;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.shareledger.cli.shell.Terminal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.StringJoiner;
import org.junit.jupiter.api.Test;
import org.yaml.snakeyaml.Yaml;

class TextFormsTest {
  private static final long SEED = 20_260_101;
  private static final List<String> PIECES =
      List.of(
          "",
          " ",
          "a",
          "no",
          "null",
          "~",
          "1",
          "1e3",
          "010",
          "10Gi",
          ":",
          "#",
          "-",
          "\"",
          "'",
          "\\",
          "\n",
          "\t",
          "\033",
          "\u0085",
          "\u2028",
          "\u202e",
          "é",
          "😀",
          "\udb40\udc41",
          ".",
          "2026-01-01");

  private final Random random = new Random(SEED);

  @Test
  void whatIsPrintedReadsBackAsTheSameValue() {
    for (int i = 0; i < 1_000; i++) {
      Object value = Map.of("k", value(3));
      StringJoiner yaml = new StringJoiner("\n");
      StringJoiner json = new StringJoiner("\n");
      YamlText.write(Json.of(value), "", line -> yaml.add(Terminal.escape(line)));
      JsonText.write(Json.of(value), "", "", line -> json.add(Terminal.escape(line)));

      Object fromYaml = new Yaml().load(yaml.toString());
      assertThat(fromYaml).as("seed %d, case %d", SEED, i).isEqualTo(value);
      assertThat(Json.parse(json.toString().getBytes(UTF_8)))
          .as("seed %d, case %d", SEED, i)
          .hasToString(Json.of(value).toString());
    }
  }

  private Object value(int depth) {
    int size = random.nextInt(4);
    switch (random.nextInt(depth == 0 ? 3 : 6)) {
      case 0:
        return random.nextBoolean() ? (Object) random.nextInt() : (Object) random.nextBoolean();
      case 1, 2:
        return text();
      case 3:
        List<Object> items = new ArrayList<>();
        for (int i = 0; i < size; i++) {
          items.add(value(depth - 1));
        }
        return items;
      default:
        Map<String, Object> fields = new LinkedHashMap<>();
        for (int i = 0; i < size; i++) {
          fields.put(text(), value(depth - 1));
        }
        return fields;
    }
  }

  private String text() {
    StringBuilder text = new StringBuilder();
    for (int left = 1 + random.nextInt(3); left > 0; left--) {
      text.append(PIECES.get(random.nextInt(PIECES.size())));
    }
    return text.toString();
  }
}
