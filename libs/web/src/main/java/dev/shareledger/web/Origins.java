package dev.shareledger.web;

/** The addresses of services: a scheme, a host and perhaps a port. */
public final class Origins {
  private Origins() {}

  public static boolean isValid(String text) {
    return text.matches("https?://[\\w.:\\[\\]-]+");
  }

  /** Puts an IPv6 address in brackets. */
  public static String http(String host, String port) {
    return "http://" + (host.contains(":") ? "[" + host + "]" : host) + ":" + port;
  }
}
