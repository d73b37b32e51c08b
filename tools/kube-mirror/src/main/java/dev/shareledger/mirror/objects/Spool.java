package dev.shareledger.mirror.objects;

import dev.shareledger.cli.shell.Failure;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import java.util.BitSet;
import java.util.NavigableMap;
import java.util.SortedSet;
import java.util.TreeMap;

/**
 * Every object of one kind, in a temporary file. A list is thus known to be whole before the ledger
 * hears of it, and only its names are in memory.
 */
public final class Spool implements AutoCloseable {
  public static final int MAX_OBJECTS = 2_000_000;

  /** Takes the objects. */
  public interface Sink<E extends Exception> {
    void accept(String key, byte[] json) throws E;
  }

  private final MirroredKind kind;
  private final FileChannel file;
  private final DataOutputStream out;

  /** The place of each object's last version. */
  private final NavigableMap<String, Integer> places = new TreeMap<>();

  private final BitSet holders = new BitSet();
  private int count;

  public Spool(MirroredKind kind) {
    this.kind = kind;
    try {
      file =
          FileChannel.open(
              Files.createTempFile("shareledger-mirror", null),
              StandardOpenOption.READ,
              StandardOpenOption.WRITE,
              StandardOpenOption.DELETE_ON_CLOSE);
    } catch (IOException e) {
      throw unusable(e);
    }
    out = new DataOutputStream(new BufferedOutputStream(Channels.newOutputStream(file), 1 << 16));
  }

  public void add(KubeObject object) {
    if (count == MAX_OBJECTS) {
      throw Failure.error("there are more than " + MAX_OBJECTS + " " + kind.plural());
    }
    String key = kind.keyOf(object);
    holders.set(count, object.holds());
    places.put(key, count++);
    try {
      out.writeUTF(key);
      out.writeInt(object.json().length);
      out.write(object.json());
    } catch (IOException e) {
      throw unusable(e);
    }
  }

  public SortedSet<String> keys() {
    return places.navigableKeySet();
  }

  /**
   * Those that hold something come last, so that a device is let go before it is taken. Of two with
   * one name, only the later is given.
   */
  public <E extends Exception> void forEach(Sink<E> sink) throws E {
    forEach(false, sink);
    forEach(true, sink);
  }

  private <E extends Exception> void forEach(boolean holding, Sink<E> sink) throws E {
    try {
      out.flush();
      DataInputStream in =
          new DataInputStream(
              new BufferedInputStream(Channels.newInputStream(file.position(0)), 1 << 16));
      for (int place = 0; place < count; place++) {
        String key = in.readUTF();
        byte[] json = in.readNBytes(in.readInt());
        if (holders.get(place) == holding && places.getOrDefault(key, -1) == place) {
          sink.accept(key, json);
        }
      }
    } catch (IOException e) {
      throw unusable(e);
    }
  }

  private static Failure unusable(IOException e) {
    return Failure.error(
        "cannot use a temporary file in " + System.getProperty("java.io.tmpdir") + ": " + e,
        "Name another folder with JAVA_OPTS=-Djava.io.tmpdir=DIR.");
  }

  @Override
  public void close() {
    try {
      file.close();
    } catch (IOException e) {
      throw unusable(e);
    }
  }
}
