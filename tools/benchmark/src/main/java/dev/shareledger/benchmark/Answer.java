package dev.shareledger.benchmark;

import java.net.ProtocolException;
import java.util.LinkedHashSet;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * An HTTP/1.1 response, read no further than the load needs. A general client would take processor
 * time from the server, which shares the machine.
 *
 * @param body one char for each byte
 * @param last whether the server closes the connection after it
 */
record Answer(int status, String body, boolean last) {
  private static final String CRLF = "\r\n";
  private static final String VERSION = "HTTP/1.1 ";

  /** The response in what has arrived so far, one char for each byte; null if there is more. */
  static @Nullable Answer parse(String received) throws ProtocolException {
    int blankLine = received.indexOf(CRLF + CRLF);
    if (blankLine < 0) {
      return null;
    }
    String head = received.substring(0, blankLine + CRLF.length()).toLowerCase(Locale.ROOT);
    if (!received.startsWith(VERSION) || blankLine < VERSION.length() + 3) {
      throw new ProtocolException("the answer is not HTTP/1.1");
    }
    int status = number(received.substring(VERSION.length(), VERSION.length() + 3), 10);
    int start = blankLine + 2 * CRLF.length();
    String body;
    if (header(head, "transfer-encoding").equals("chunked")) {
      body = chunks(received, start);
    } else {
      int length = number(header(head, "content-length"), 10);
      body = received.length() - start < length ? null : received.substring(start, start + length);
    }
    return body == null
        ? null
        : new Answer(status, body, header(head, "connection").equals("close"));
  }

  /** The value of the first JSON string with this name, or empty. It must hold no escapes. */
  String field(String name) {
    String label = '"' + name + "\":\"";
    int start = body.indexOf(label);
    int end = start < 0 ? -1 : body.indexOf('"', start + label.length());
    return end < 0 ? "" : body.substring(start + label.length(), end);
  }

  /** The values of all JSON strings with this name, in order and each once. */
  Set<String> fields(String name) {
    Set<String> values = new LinkedHashSet<>();
    String label = '"' + name + "\":\"";
    for (int start = body.indexOf(label); start >= 0; start = body.indexOf(label, start + 1)) {
      values.add(body.substring(start + label.length(), body.indexOf('"', start + label.length())));
    }
    return values;
  }

  private static String header(String head, String name) {
    String label = CRLF + name + ":";
    int start = head.indexOf(label);
    return start < 0
        ? ""
        : head.substring(start + label.length(), head.indexOf(CRLF, start + 1)).strip();
  }

  private static @Nullable String chunks(String received, int start) throws ProtocolException {
    StringBuilder body = new StringBuilder(received.length() - start);
    int at = start;
    while (true) {
      int lineEnd = received.indexOf(CRLF, at);
      if (lineEnd < 0) {
        return null;
      }
      int size = number(received.substring(at, lineEnd), 16);
      int data = lineEnd + CRLF.length();
      if (received.length() - data - CRLF.length() < size) {
        return null;
      }
      if (size == 0) {
        return body.toString();
      }
      body.append(received, data, data + size);
      at = data + size + CRLF.length();
    }
  }

  private static int number(String text, int radix) throws ProtocolException {
    int value;
    try {
      value = Integer.parseInt(text, radix);
    } catch (NumberFormatException e) {
      value = -1;
    }
    if (value < 0) {
      throw new ProtocolException("the answer has \"" + text + "\" for a status or a length");
    }
    return value;
  }
}
