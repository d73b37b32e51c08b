package dev.shareledger.manifests.cel;

import com.google.common.net.InetAddresses;
import dev.shareledger.manifests.document.Excerpt;
import java.math.BigInteger;
import java.net.InetAddress;
import java.util.regex.Pattern;

/** An IPv4 or IPv6 address as a number. Nothing here ever looks a name up. */
record IpAddress(BigInteger number, int bits) {
  private static final int V4_BITS = 32;
  private static final int V6_BITS = 128;
  private static final Pattern CHARACTERS = Pattern.compile("[0-9a-fA-F:.]{2,45}");

  /** As in Kubernetes, there are no zones, leading zeros or IPv4 addresses mapped into IPv6. */
  static IpAddress parse(String text) {
    if (CHARACTERS.matcher(text).matches() && InetAddresses.isInetAddress(text)) {
      byte[] bytes = InetAddresses.forString(text).getAddress();
      int bits = bytes.length * Byte.SIZE;
      if (text.contains(":") == (bits == V6_BITS)) {
        return new IpAddress(new BigInteger(1, bytes), bits);
      }
    }
    throw new IllegalArgumentException(Excerpt.quoted(text) + " is not an IP address");
  }

  long family() {
    return bits == V4_BITS ? 4 : 6;
  }

  /** With all but the first bits cleared. */
  IpAddress masked(int prefixLength) {
    return new IpAddress(
        number.shiftRight(bits - prefixLength).shiftLeft(bits - prefixLength), bits);
  }

  InetAddress toInet() {
    return bits == V4_BITS
        ? InetAddresses.fromIPv4BigInteger(number)
        : InetAddresses.fromIPv6BigInteger(number);
  }

  boolean isGlobalUnicast() {
    InetAddress address = toInet();
    boolean broadcast = bits == V4_BITS && number.bitCount() == V4_BITS;
    return !(broadcast
        || address.isAnyLocalAddress()
        || address.isLoopbackAddress()
        || address.isMulticastAddress()
        || address.isLinkLocalAddress());
  }

  @Override
  public String toString() {
    return InetAddresses.toAddrString(toInet());
  }
}
