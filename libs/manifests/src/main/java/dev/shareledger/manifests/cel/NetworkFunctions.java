package dev.shareledger.manifests.cel;

import dev.shareledger.manifests.document.Excerpt;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Kubernetes' libraries for IP addresses and CIDR ranges. */
final class NetworkFunctions {
  private static final Type<IpAddress> IP = Type.opaque("IP", IpAddress.class);
  private static final Type<Cidr> CIDR = Type.opaque("CIDR", Cidr.class);
  private static final Pattern CIDR_SYNTAX = Pattern.compile("([^/]+)/(0|[1-9][0-9]{0,2})");

  private record Cidr(IpAddress ip, int length) {
    static Cidr parse(String text) {
      Matcher parts = CIDR_SYNTAX.matcher(text);
      if (parts.matches()) {
        Cidr cidr = new Cidr(IpAddress.parse(parts.group(1)), Integer.parseInt(parts.group(2)));
        if (cidr.length <= cidr.ip.bits()) {
          return cidr;
        }
      }
      throw new IllegalArgumentException(Excerpt.quoted(text) + " is not a CIDR range");
    }

    boolean contains(IpAddress other) {
      return other.bits() == ip.bits() && other.masked(length).equals(ip.masked(length));
    }

    boolean contains(Cidr other) {
      return length <= other.length && contains(other.ip);
    }

    @Override
    public String toString() {
      return ip + "/" + length;
    }
  }

  private NetworkFunctions() {}

  static void addTo(Functions functions) {
    functions.parser("ip", "isIP", IP, IpAddress::parse);
    functions.global(
        "ip.isCanonical",
        Type.BOOL,
        Type.STRING,
        text -> IpAddress.parse(text).toString().equals(text));
    functions.global("string", Type.STRING, IP, IpAddress::toString);
    functions.method("family", Type.INT, IP, IpAddress::family);
    functions.method("isUnspecified", Type.BOOL, IP, ip -> ip.toInet().isAnyLocalAddress());
    functions.method("isLoopback", Type.BOOL, IP, ip -> ip.toInet().isLoopbackAddress());
    functions.method("isLinkLocalMulticast", Type.BOOL, IP, ip -> ip.toInet().isMCLinkLocal());
    functions.method("isLinkLocalUnicast", Type.BOOL, IP, ip -> ip.toInet().isLinkLocalAddress());
    functions.method("isGlobalUnicast", Type.BOOL, IP, IpAddress::isGlobalUnicast);

    functions.parser("cidr", "isCIDR", CIDR, Cidr::parse);
    functions.global("string", Type.STRING, CIDR, Cidr::toString);
    functions.method("containsIP", Type.BOOL, CIDR, IP, Cidr::contains);
    functions.method(
        "containsIP",
        Type.BOOL,
        CIDR,
        Type.STRING,
        (cidr, text) -> cidr.contains(IpAddress.parse(text)));
    functions.method("containsCIDR", Type.BOOL, CIDR, CIDR, Cidr::contains);
    functions.method(
        "containsCIDR",
        Type.BOOL,
        CIDR,
        Type.STRING,
        (cidr, text) -> cidr.contains(Cidr.parse(text)));
    functions.method("ip", IP, CIDR, Cidr::ip);
    functions.method(
        "masked", CIDR, CIDR, cidr -> new Cidr(cidr.ip().masked(cidr.length()), cidr.length()));
    functions.method("prefixLength", Type.INT, CIDR, cidr -> (long) cidr.length());
  }

  static boolean isCidr(String text) {
    return Functions.parses(text, Cidr::parse);
  }
}
