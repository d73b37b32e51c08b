package dev.shareledger.manifests.document;

import java.math.BigInteger;
import java.util.Set;
import java.util.regex.Pattern;
import org.yaml.snakeyaml.events.ScalarEvent;

/** Gives a YAML scalar its type by the rules of YAML 1.1, which kubectl follows. */
final class YamlScalars {
  private static final int MAX_NUMBER_LENGTH = 100;
  private static final Set<String> TYPED_TAGS =
      Set.of(
          "tag:yaml.org,2002:int",
          "tag:yaml.org,2002:float",
          "tag:yaml.org,2002:bool",
          "tag:yaml.org,2002:null");
  private static final Pattern INTEGER = Pattern.compile("[-+]?(0x[0-9a-fA-F]+|0o?[0-7]+|0b[01]+)");
  private static final Pattern DECIMAL =
      Pattern.compile("[-+]?(\\.[0-9]+|[0-9]+(\\.[0-9]*)?)([eE][-+]?[0-9]+)?");

  private YamlScalars() {}

  static Object resolve(ScalarEvent event) {
    String text = event.getValue();
    boolean typed = event.getTag() == null ? event.isPlain() : TYPED_TAGS.contains(event.getTag());
    if (!typed) {
      return text;
    }
    return switch (text) {
      case "", "~", "null", "Null", "NULL" -> Scalar.NULL;
      case "true", "True", "TRUE" -> Scalar.TRUE;
      case "false", "False", "FALSE" -> Scalar.FALSE;
      case "y",
          "Y",
          "yes",
          "Yes",
          "YES",
          "on",
          "On",
          "ON",
          "n",
          "N",
          "no",
          "No",
          "NO",
          "off",
          "Off",
          "OFF" ->
          new Scalar(Scalar.Type.SWITCH, text);
      default -> numberOrText(text);
    };
  }

  private static Object numberOrText(String text) {
    if (text.length() > MAX_NUMBER_LENGTH || "+-.0123456789".indexOf(text.charAt(0)) < 0) {
      return text;
    }
    String digits = text.replace("_", "");
    if (INTEGER.matcher(digits).matches()) {
      return new Scalar(Scalar.Type.NUMBER, toDecimal(digits));
    }
    return DECIMAL.matcher(digits).matches() ? new Scalar(Scalar.Type.NUMBER, digits) : text;
  }

  private static String toDecimal(String integer) {
    String rest = integer.substring(integer.indexOf('0') + 1);
    BigInteger size =
        switch (rest.charAt(0)) {
          case 'x' -> new BigInteger(rest.substring(1), 16);
          case 'b' -> new BigInteger(rest.substring(1), 2);
          case 'o' -> new BigInteger(rest.substring(1), 8);
          default -> new BigInteger(rest, 8);
        };
    return (integer.startsWith("-") ? size.negate() : size).toString();
  }
}
