package dev.shareledger.manifests.inventory;

import dev.shareledger.domain.inventory.ClassPolicy;
import dev.shareledger.domain.inventory.Sharing;
import dev.shareledger.manifests.document.Excerpt;
import dev.shareledger.manifests.document.Field;
import dev.shareledger.manifests.schema.Choices;
import dev.shareledger.manifests.schema.Metadata;
import dev.shareledger.manifests.schema.NameForm;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads and writes the annotations that make a class's policy. */
final class ClassPolicies {
  private static final int MAX_NAMES = 1_024;
  private static final long MAX_SECONDS = Duration.ofDays(30).toSeconds();
  private static final Pattern DURATION =
      Pattern.compile("(?=.)(?:(\\d{1,7})d)?(?:(\\d{1,7})h)?(?:(\\d{1,7})m)?(?:(\\d{1,7})s)?");
  private static final long[] UNITS = {86_400, 3_600, 60, 1};

  /** Each with its value as text, or null where it is as usual. */
  private enum Setting {
    NAMESPACES(policy -> joined(policy.namespaces())),
    CONFIG_NAMESPACES(policy -> joined(policy.configNamespaces())),
    READABLE_ATTRIBUTES(policy -> joined(policy.readableAttributes())),
    READABLE_CAPACITIES(policy -> joined(policy.readableCapacities())),
    TENANCY(policy -> policy.isolated() ? "single" : null),
    SHARING(policy -> Objects.toString(policy.sharing(), null)),
    ENFORCEMENT(policy -> policy.limitsEnforced() ? "enforced" : null),
    SELF_STOP_MARGIN(policy -> duration(policy.selfStopSeconds())),
    ENFORCE_TIMEOUT(policy -> duration(policy.enforceSeconds())),
    USE_TIMEOUT(policy -> duration(policy.useSeconds())),
    ON_TIMEOUT(policy -> policy.releaseIdle() ? "release" : null),
    BINDING_TIMEOUT(policy -> duration(policy.bindingSeconds())),
    RESIZE_TIMEOUT(policy -> duration(policy.resizeSeconds())),
    MAX_ATTEMPTS(policy -> Objects.toString(policy.attempts(), null)),
    ON_LOSS(policy -> policy.requeue() ? "requeue" : null);

    @SuppressWarnings("ImmutableEnumChecker") // They hold nothing.
    private final Function<ClassPolicy, @Nullable String> text;

    Setting(Function<ClassPolicy, @Nullable String> text) {
      this.text = text;
    }

    String key() {
      return Metadata.OWN_PREFIX + name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
  }

  static final List<String> KEYS = Stream.of(Setting.values()).map(Setting::key).toList();

  private final Field annotations;

  private ClassPolicies(Field annotations) {
    this.annotations = annotations;
  }

  static ClassPolicy read(Field annotations) {
    return new ClassPolicies(annotations).policy();
  }

  private ClassPolicy policy() {
    return new ClassPolicy(
        names(Setting.NAMESPACES, true),
        names(Setting.CONFIG_NAMESPACES, true),
        names(Setting.READABLE_ATTRIBUTES, false),
        names(Setting.READABLE_CAPACITIES, false),
        is(Setting.TENANCY, "shared", "single"),
        Choices.optional(field(Setting.SHARING), List.of(Sharing.values())),
        is(Setting.ENFORCEMENT, "advisory", "enforced"),
        seconds(Setting.SELF_STOP_MARGIN),
        seconds(Setting.ENFORCE_TIMEOUT),
        seconds(Setting.USE_TIMEOUT),
        is(Setting.ON_TIMEOUT, "flag", "release"),
        seconds(Setting.BINDING_TIMEOUT),
        seconds(Setting.RESIZE_TIMEOUT),
        attempts(),
        is(Setting.ON_LOSS, "fail", "requeue"));
  }

  private Field field(Setting setting) {
    return annotations.entry(setting.key());
  }

  private boolean is(Setting setting, String usual, String other) {
    return other.equals(Choices.optional(field(setting), List.of(usual, other)));
  }

  /** Empty text names none, and an absent annotation all. */
  private @Nullable List<String> names(Setting setting, boolean ofNamespaces) {
    Field field = field(setting);
    String text = field.text();
    if (text == null) {
      return null;
    }
    List<String> names =
        Stream.of(text.split("[,\\s]+")).filter(name -> !name.isEmpty()).distinct().toList();
    if (names.size() > MAX_NAMES) {
      field.reject("has " + names.size() + " names; the limit is " + MAX_NAMES);
      return List.of();
    }
    for (String name : names) {
      if (!ofNamespaces) {
        NameForm.DEVICE_KEY.check(field, name);
      } else if (!NameForm.DNS_LABEL.accepts(name.replaceFirst("\\*$", "0"))) {
        field.reject(Excerpt.quoted(name) + " must be a namespace, or the start of one and then *");
      }
    }
    return names;
  }

  private @Nullable Long seconds(Setting setting) {
    Field field = field(setting);
    String text = field.textOrNumber();
    if (text == null) {
      return null;
    }
    Matcher parts = DURATION.matcher(text.strip());
    long seconds = 0;
    for (int i = 0; parts.matches() && i < UNITS.length; i++) {
      seconds += parts.group(i + 1) == null ? 0 : Long.parseLong(parts.group(i + 1)) * UNITS[i];
    }
    if (seconds < 1 || seconds > MAX_SECONDS) {
      field.rejectValue("must be a time from 1s to 30d, such as 90s or 1h30m");
    }
    return seconds;
  }

  private @Nullable Long attempts() {
    Field field = field(Setting.MAX_ATTEMPTS);
    String text = field.textOrNumber();
    if (text != null && !text.matches("100|[1-9][0-9]?")) {
      field.rejectValue("must be a whole number from 1 to 100");
      return null;
    }
    return text == null ? null : Long.valueOf(text);
  }

  static void write(ClassPolicy policy, Map<String, String> annotations) {
    for (Setting setting : Setting.values()) {
      annotations.compute(setting.key(), (key, none) -> setting.text.apply(policy));
    }
  }

  private static @Nullable String joined(@Nullable List<String> names) {
    return names == null ? null : String.join(",", names);
  }

  private static @Nullable String duration(@Nullable Long seconds) {
    return seconds == null
        ? null
        : Duration.ofSeconds(seconds).toString().substring(2).toLowerCase(Locale.ROOT);
  }
}
