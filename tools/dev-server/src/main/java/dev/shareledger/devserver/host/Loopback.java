package dev.shareledger.devserver.host;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.util.HashSet;
import java.util.Set;

/** The only address that embedded servers listen on. */
public final class Loopback {
  public static final String ADDRESS = "127.0.0.1";

  private static final int ATTEMPTS = 100;

  // A port is bound some seconds after it is chosen, and the system may offer it again meanwhile.
  private static final Set<Integer> HANDED_OUT = new HashSet<>();

  private Loopback() {}

  /** A port that is free now, and that no earlier call returned. */
  public static synchronized int freePort() {
    try {
      for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
        int port = probe(0);
        if (HANDED_OUT.add(port)) {
          return port;
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    throw new CannotStartException("No port is free on " + ADDRESS + ".");
  }

  /** Binds the port and lets go of it at once; throws if it cannot be had. */
  public static int probe(int port) throws IOException {
    try (ServerSocket socket = new ServerSocket()) {
      socket.bind(new InetSocketAddress(InetAddress.getAllByName(ADDRESS)[0], port));
      return socket.getLocalPort();
    }
  }
}
