package dev.shareledger.ledger.format;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import com.networknt.schema.SpecificationVersion;
import dev.shareledger.domain.refusal.Reason;
import dev.shareledger.domain.refusal.Rule;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

class SchemasTest {
  // Their keys are data, so any entry may be missing.
  private static final Set<String> MAPS =
      Set.of(
          "labels",
          "facts",
          "claimNames",
          "attributes",
          "capacity",
          "allocatable",
          "requested",
          "granted",
          "rejected",
          "details",
          "claimLabels",
          "reserve",
          "counters",
          "amounts",
          "nodeResources",
          "settings",
          "hard",
          "limits",
          "formerly",
          "containers",
          "vitals",
          "overhead",
          "throughDevices",
          "resources",
          "smaller",
          "selector",
          "min",
          "max",
          "defaultLimit",
          "defaultRequest",
          "maxLimitRequestRatio");

  static Set<String> types() {
    return Samples.everyType();
  }

  static IntStream positions() {
    return IntStream.range(0, Samples.lines().size());
  }

  private static ObjectNode sample(String type) {
    return Samples.tree(Samples.line(type.substring(EventTypes.PREFIX.length())));
  }

  @Test
  void everyTypeAndVersionHasASchemaAndNothingElseHas() {
    assertThat(Schemas.fileNames())
        .containsExactlyInAnyOrderElementsOf(
            Stream.concat(
                    types().stream().map(Schemas::fileOf),
                    Stream.of("common.json", "envelope.json"))
                .toList());
  }

  @Test
  void everyFileIsASchemaThatWarnsOfNewFields() {
    for (String name : Schemas.fileNames()) {
      JsonNode schema = Schemas.read(name);

      // The validator carries this dialect's own schema, and fetches nothing.
      assertThat(
              Schemas.PUBLISHED.faultsAgainst(
                  SpecificationVersion.DRAFT_2020_12.getDialectId(), schema))
          .as(name)
          .isEmpty();
      assertThat(schema.get("description").asString()).as(name).contains("Fields may be added");
    }
  }

  @ParameterizedTest
  @MethodSource("types")
  void aSchemaFitsItsOwnTypeAndNoOther(String type) {
    assertThat(Schemas.CLOSED.faults(type, sample(type))).isEmpty();
    assertThat(Schemas.PUBLISHED.faults(type, sample(type))).isEmpty();
    assertThat(
            Schemas.PUBLISHED.faults(
                type, sample(type).put("type", EventTypes.PREFIX + "other.v1")))
        .isNotEmpty();
  }

  @Test
  void everyFieldOfRandomEventsIsValidAndDescribed() {
    for (int seed = 0; seed < 1_000; seed++) {
      RecordedEvent given = new RandomEvents(seed).next();
      JsonNode event = Samples.tree(Samples.write(given.envelope(), given.event()));

      assertThat(Schemas.CLOSED.faults(EventTypes.of(given.event()), event))
          .as("seed %d", seed)
          .isEmpty();
    }
  }

  @ParameterizedTest
  @MethodSource("positions")
  void fieldsMayBeAddedAnywhere(int position) {
    ObjectNode event = Samples.tree(Samples.lines().get(position));
    String type = event.get("type").asString();
    List<ObjectNode> records = recordsIn(event);
    records.forEach(each -> each.putArray("novelty"));

    assertThat(Schemas.PUBLISHED.faults(type, event)).isEmpty();
    assertThat(Schemas.CLOSED.faults(type, event)).hasSameSizeAs(records);
  }

  @ParameterizedTest
  @MethodSource("positions")
  void aSchemaRequiresExactlyTheDataThatTheReaderDoes(int position) {
    ObjectNode event = Samples.tree(Samples.lines().get(position));
    String type = event.get("type").asString();
    for (ObjectNode each : recordsIn(event.get("data"))) {
      for (String field : List.copyOf(each.propertyNames())) {
        JsonNode value = each.remove(field);
        boolean readable = catchThrowable(() -> Samples.read(event.toString())) == null;

        assertThat(Schemas.PUBLISHED.faults(type, event).isEmpty())
            .as("valid without %s in %s", field, each)
            .isEqualTo(readable);
        each.set(field, value);
      }
    }
  }

  @ParameterizedTest
  @MethodSource("positions")
  void noFieldMayBeNull(int position) {
    ObjectNode event = Samples.tree(Samples.lines().get(position));
    String type = event.get("type").asString();
    for (ObjectNode each : recordsIn(event)) {
      for (String field : List.copyOf(each.propertyNames())) {
        JsonNode value = each.replace(field, each.nullNode());

        assertThat(Schemas.PUBLISHED.faults(type, event)).as(field).isNotEmpty();
        each.set(field, value);
      }
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      "1.0"              | "0.3"               | specversion
      "sequence":"0      | "sequence":"        | sequence
      00005"             | 00000"              | prevhash
      "time":"2026       | "time":"soon        | time
      "prevhash":"       | "prevhash":"A       | prevhash
      "prevhash"         | "other"             | prevhash
      "requesthash"      | "other"             | requesthash
      "tenant"           | "other"             | tenant
      "actor"            | "other"             | actor
      "commandend":true  | "commandend":false  | commandend
      "amount":"10Gi"    | "amount":"10GB"     | amount
      "amount":"25"      | "amount":25         | amount
      "policyVersion":4  | "policyVersion":-2  | policyVersion
      "decided"          | "guessed"           | basis
      """)
  void aBrokenEventIsNotValid(String from, String to, String field) {
    String line = Samples.line("share.allocated.v1");

    assertThat(Schemas.PUBLISHED.faults(Samples.typeOf(line), Samples.tree(line.replace(from, to))))
        .anyMatch(fault -> fault.contains(field));
  }

  @Test
  void everyReasonAndRuleIsListed() {
    JsonNode refusal = Schemas.read("common.json").at("/$defs/refusal/properties");

    assertThat(refusal.at("/reason/examples").valueStream().map(JsonNode::asString))
        .hasSameElementsAs(Stream.of(Reason.values()).map(Reason::toString).toList());
    assertThat(refusal.at("/rule/examples").valueStream().map(JsonNode::asString))
        .hasSameElementsAs(Stream.of(Rule.values()).map(Rule::toString).toList());
  }

  /** The objects with fixed fields, at any depth. */
  private static List<ObjectNode> recordsIn(JsonNode value) {
    List<ObjectNode> records = new ArrayList<>();
    if (value instanceof ObjectNode object) {
      records.add(object);
      object.forEachEntry(
          (name, field) -> {
            if (name.equals("requests") && field.isObject()) {
              return; // A resize's are maps within a map.
            }
            Iterable<JsonNode> children = isMap(name, field) ? field : List.of(field);
            children.forEach(child -> records.addAll(recordsIn(child)));
          });
    } else {
      value.forEach(item -> records.addAll(recordsIn(item)));
    }
    return records;
  }

  /** A pod's node selector is a map of labels, and a slice's a record of lists. */
  private static boolean isMap(String name, JsonNode field) {
    return field.isObject()
        && (MAPS.contains(name)
            || (name.equals("nodeSelector") && field.valueStream().anyMatch(JsonNode::isString)));
  }
}
