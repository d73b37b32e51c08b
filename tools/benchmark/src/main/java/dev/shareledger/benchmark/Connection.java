package dev.shareledger.benchmark;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.EOFException;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.ProtocolException;
import java.net.StandardSocketOptions;
import java.nio.ByteBuffer;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.SocketChannel;
import org.jspecify.annotations.Nullable;

/** A kept-alive socket with one request in flight. It never blocks, and reopens when needed. */
final class Connection {
  private static final int MAX_ANSWER_BYTES = 64 * 1024;

  private final Selector selector;
  private final InetSocketAddress address;
  private final ByteBuffer in = ByteBuffer.allocate(MAX_ANSWER_BYTES);
  private ByteBuffer out = ByteBuffer.allocate(0);
  private @Nullable SelectionKey key;

  Connection(Selector selector, InetSocketAddress address) {
    this.selector = selector;
    this.address = address;
  }

  /** Starts sending. The selector's key for this connection carries the {@code owner}. */
  void send(byte[] request, Object owner) throws IOException {
    out = ByteBuffer.wrap(request);
    in.clear();
    if (key == null) {
      SocketChannel channel = SocketChannel.open();
      channel.configureBlocking(false).register(selector, SelectionKey.OP_CONNECT, owner);
      key = channel.keyFor(selector);
      channel.setOption(StandardSocketOptions.TCP_NODELAY, true);
      if (!channel.connect(address)) {
        return;
      }
    }
    write(key);
  }

  /** Does what the selector found possible, and returns the answer once it is whole. */
  @Nullable Answer proceed(SelectionKey ready) throws IOException {
    SocketChannel channel = (SocketChannel) ready.channel();
    if (!ready.isReadable()) {
      if (channel.finishConnect()) {
        write(ready);
      }
      return null;
    }
    if (channel.read(in) < 0) {
      throw new EOFException("connection closed");
    }
    Answer answer = Answer.parse(new String(in.array(), 0, in.position(), ISO_8859_1));
    if (answer == null && !in.hasRemaining()) {
      throw new ProtocolException("the answer is over " + MAX_ANSWER_BYTES + " bytes");
    }
    if (answer != null && answer.last()) {
      close();
    }
    return answer;
  }

  private void write(SelectionKey open) throws IOException {
    ((SocketChannel) open.channel()).write(out);
    open.interestOps(out.hasRemaining() ? SelectionKey.OP_WRITE : SelectionKey.OP_READ);
  }

  void close() throws IOException {
    SelectionKey open = key;
    key = null;
    if (open != null) {
      open.channel().close();
    }
  }
}
