package dev.shareledger.manifests.schema;

import static java.util.Objects.requireNonNullElse;

import dev.shareledger.domain.device.Taint;
import dev.shareledger.domain.device.Toleration;
import dev.shareledger.manifests.document.Field;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import java.time.temporal.ChronoUnit;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;

/** The taints of devices, and the tolerations of requests and pods. */
public final class Taints {
  private static final int MAX_TOLERATIONS = 16;
  private static final List<String> EFFECTS = List.of(Taint.NO_SCHEDULE, Taint.NO_EXECUTE, "None");
  private static final int MAX_POD_TOLERATIONS = 64;
  private static final List<String> NODE_EFFECTS =
      List.of(Taint.NO_SCHEDULE, "PreferNoSchedule", Taint.NO_EXECUTE);
  private static final String EXISTS = "Exists";
  private static final String EQUAL = "Equal";
  private static final Instant EARLIEST = Instant.parse("0000-01-01T00:00:00Z");
  private static final Instant LATEST = Instant.parse("9999-12-31T23:59:59Z");
  private static final Shape TAINT = Shape.of("key", "value", "effect", "timeAdded");
  private static final Shape TOLERATION =
      Shape.of("key", "operator", "value", "effect", "tolerationSeconds");

  private Taints() {}

  public static Taint read(Field taint) {
    return new Taint(
        NameForm.LABEL_KEY.required(TAINT.check(taint).get("key")),
        NameForm.LABEL_VALUE.optional(taint.get("value")),
        requireNonNullElse(Choices.required(taint.get("effect"), EFFECTS), ""),
        time(taint.get("timeAdded")));
  }

  /** To the second, as Kubernetes keeps times. */
  public static @Nullable Instant time(Field field) {
    String text = field.text();
    if (text == null) {
      return null;
    }
    try {
      Instant time = OffsetDateTime.parse(text).toInstant().truncatedTo(ChronoUnit.SECONDS);
      if (!time.isBefore(EARLIEST) && !time.isAfter(LATEST)) {
        return time;
      }
      field.rejectValue("must be in the years 0 to 9999");
    } catch (DateTimeParseException e) {
      field.rejectValue("must be a time such as 2026-01-31T12:00:00Z");
    }
    return null;
  }

  /** Writes a taint's properties. */
  public static void write(JsonGenerator out, Taint taint) {
    out.writeStringProperty("key", taint.key());
    Output.textUnlessNull(out, "value", taint.value());
    out.writeStringProperty("effect", taint.effect());
    Output.textUnlessNull(out, "timeAdded", taint.timeAdded());
  }

  public static List<Toleration> readTolerations(Field list) {
    return list.tolerance().readEach(MAX_TOLERATIONS, each -> toleration(each, EFFECTS));
  }

  /** Those of a pod or a RuntimeClass, which are about the taints of nodes. */
  public static List<Toleration> readPodTolerations(Field list) {
    return list.tolerance()
        .readEach(
            MAX_POD_TOLERATIONS,
            each -> {
              Toleration toleration = toleration(each, NODE_EFFECTS);
              if (toleration.tolerationSeconds() != null
                  && !Taint.NO_EXECUTE.equals(toleration.effect())) {
                each.get("tolerationSeconds").rejectValue("needs the effect NoExecute");
              }
              return toleration;
            });
  }

  private static Toleration toleration(Field toleration, List<String> effects) {
    Field key = TOLERATION.check(toleration).get("key");
    Field operatorField = toleration.get("operator");
    Field value = toleration.get("value");
    String operator =
        operatorField.isGiven() ? Choices.optional(operatorField, List.of(EQUAL, EXISTS)) : EQUAL;
    if (EXISTS.equals(operator) && value.isGiven()) {
      value.rejectValue("must be left out with the operator Exists");
    } else if (EQUAL.equals(operator) && !key.isGiven()) {
      operatorField.reject("must be Exists, not Equal, in a toleration without a key");
    }
    return new Toleration(
        NameForm.LABEL_KEY.optional(key),
        EXISTS.equals(operator),
        NameForm.LABEL_VALUE.optional(value),
        Choices.optional(toleration.get("effect"), effects),
        toleration.get("tolerationSeconds").integer());
  }

  public static void writeTolerations(JsonGenerator out, List<Toleration> tolerations) {
    Output.objectsUnlessEmpty(
        out,
        "tolerations",
        tolerations,
        toleration -> {
          Output.textUnlessNull(out, "key", toleration.key());
          out.writeStringProperty("operator", toleration.exists() ? EXISTS : EQUAL);
          Output.textUnlessNull(out, "value", toleration.value());
          Output.textUnlessNull(out, "effect", toleration.effect());
          Long seconds = toleration.tolerationSeconds();
          if (seconds != null) {
            out.writeNumberProperty("tolerationSeconds", seconds.longValue());
          }
        });
  }
}
