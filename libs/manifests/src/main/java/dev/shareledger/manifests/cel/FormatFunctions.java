package dev.shareledger.manifests.cel;

import dev.cel.common.types.OptionalType;
import dev.shareledger.manifests.Names;
import dev.shareledger.manifests.schema.NameForm;
import java.time.YearMonth;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Kubernetes' library of named formats. What is wrong with a text is said in our own words. */
final class FormatFunctions {
  private static final Type<Format> FORMAT = Type.opaque("NamedFormat", Format.class);
  private static final Pattern UUID_SYNTAX =
      Pattern.compile("\\p{XDigit}{8}(-?\\p{XDigit}{4}){3}-?\\p{XDigit}{12}");
  private static final Pattern BASE64 = Pattern.compile("[A-Za-z0-9+/]++={0,2}");
  private static final Pattern DATE = Pattern.compile("(\\d{4})-(0[1-9]|1[0-2])-(\\d\\d)");
  private static final Pattern TIME =
      Pattern.compile("([01]\\d|2[0-3]):[0-5]\\d:[0-5]\\d(.\\d++)?([zZ]|[+-]\\d\\d:\\d\\d)");
  private static final List<Format> FORMATS =
      List.of(
          new Format("dns1123Label", Names::isDnsLabel),
          new Format("dns1123Subdomain", Names::isDnsSubdomain),
          new Format("dns1035Label", FormatFunctions::isDns1035Label),
          new Format("dns1123LabelPrefix", text -> Names.isDnsLabel(completed(text))),
          new Format("dns1123SubdomainPrefix", text -> Names.isDnsSubdomain(completed(text))),
          new Format("dns1035LabelPrefix", text -> isDns1035Label(completed(text))),
          new Format("qualifiedName", NameForm.LABEL_KEY::accepts),
          new Format("labelValue", NameForm.LABEL_VALUE::accepts),
          new Format("uri", text -> Functions.parses(text, Url::parseTarget)),
          new Format("uuid", UUID_SYNTAX.asMatchPredicate()),
          new Format("byte", text -> text.length() % 4 == 0 && BASE64.matcher(text).matches()),
          new Format("date", FormatFunctions::isDate),
          new Format("datetime", FormatFunctions::isDateTime));

  private record Format(String name, Predicate<String> accepts) {
    Optional<List<String>> validate(String text) {
      return accepts.test(text)
          ? Optional.empty()
          : Optional.of(List.of("does not have the format " + name));
    }

    // An error can quote it, and a verdict must be the same on every run.
    @Override
    public String toString() {
      return name;
    }
  }

  private FormatFunctions() {}

  static void addTo(Functions functions) {
    FORMATS.forEach(format -> functions.constant("format." + format.name(), FORMAT, format));
    functions.global(
        "format.named",
        optionalOf(FORMAT),
        Type.STRING,
        name -> FORMATS.stream().filter(format -> format.name().equals(name)).findAny());
    functions.method("validate", optionalOf(Type.STRINGS), FORMAT, Type.STRING, Format::validate);
  }

  private static Type<Object> optionalOf(Type<?> type) {
    return new Type<>(OptionalType.create(type.cel()), Object.class);
  }

  private static boolean isDns1035Label(String text) {
    return Names.isDnsLabel(text) && !Character.isDigit(text.charAt(0));
  }

  // Kubernetes puts one letter in the place of a final hyphen and of the character before it.
  private static String completed(String prefix) {
    return prefix.length() > 1 && prefix.endsWith("-")
        ? prefix.substring(0, prefix.length() - 2) + "a"
        : prefix;
  }

  private static boolean isDate(String text) {
    Matcher date = DATE.matcher(text);
    return date.matches()
        && YearMonth.of(Integer.parseInt(date.group(1)), Integer.parseInt(date.group(2)))
            .isValidDay(Integer.parseInt(date.group(3)));
  }

  private static boolean isDateTime(String text) {
    String[] parts = text.split("[tT]", 2);
    return parts.length == 2 && isDate(parts[0]) && TIME.matcher(parts[1]).matches();
  }
}
