package dev.shareledger.cli.proofs;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.shareledger.cli.http.Client;
import dev.shareledger.cli.http.Download;
import dev.shareledger.cli.http.Request;
import dev.shareledger.cli.http.Route;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** The lines of a download, byte for byte. A line that lacks its newline is never handed over. */
final class Incoming implements AutoCloseable {
  private static final String MARK = "BROKEN: ";

  /** The download stopped before its end. Unlike a fault of the disk, this is worth another try. */
  static final class BrokenOff extends Exception {
    private static final long serialVersionUID = 1;

    BrokenOff(String why) {
      super(why);
    }
  }

  private final Download download;
  private final byte[] buffer = new byte[64 * 1024];
  private final ByteArrayOutputStream line = new ByteArrayOutputStream();
  private int start;
  private int end;

  Incoming(Client client, Route route) {
    download = client.download(Request.get(route));
  }

  /** The next line without its newline, or null at a proper end. */
  byte @Nullable [] next() throws BrokenOff {
    line.reset();
    while (start < end || fill()) {
      int stop = start;
      while (stop < end && buffer[stop] != '\n') {
        stop++;
      }
      line.write(buffer, start, stop - start);
      start = stop + 1;
      if (stop < end) {
        return line.toByteArray();
      }
    }
    if (line.size() > 0) {
      throw brokenOff("its last line is not whole");
    }
    return null;
  }

  private boolean fill() throws BrokenOff {
    try {
      start = 0;
      end = download.body().read(buffer);
      return end >= 0;
    } catch (IOException e) {
      throw brokenOff(String.valueOf(e.getMessage()));
    }
  }

  private BrokenOff brokenOff(String otherwise) {
    String rest = line.toString(UTF_8);
    return new BrokenOff(rest.startsWith(MARK) ? rest.substring(MARK.length()) : otherwise);
  }

  @Override
  public void close() throws IOException {
    download.close();
  }
}
