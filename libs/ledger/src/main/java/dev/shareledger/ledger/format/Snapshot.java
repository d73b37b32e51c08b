package dev.shareledger.ledger.format;

import dev.shareledger.domain.claim.Claim;
import dev.shareledger.domain.claim.PendingClaim;
import dev.shareledger.domain.cluster.ClusterImage;
import dev.shareledger.domain.command.ClusterInfo;
import dev.shareledger.domain.freeze.Freeze;
import dev.shareledger.domain.inventory.Kind;
import dev.shareledger.domain.inventory.Stored;
import dev.shareledger.domain.value.Stamp;
import dev.shareledger.ledger.tree.TreeHead;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.JsonParser;
import tools.jackson.databind.JavaType;
import tools.jackson.databind.json.JsonMapper;

/** A cluster's state and tree at the end of a command. It only shortens start-up. */
public record Snapshot(ClusterImage image, TreeHead tree) {
  /** Raise this when the state's records change; older snapshots are then ignored. */
  private static final int FORMAT = 7;

  private record Header(int format, Stamp last, ClusterInfo info, byte[] tree) {}

  public Snapshot {
    if (tree.size() != image.last().position() + 1) {
      throw new IllegalArgumentException(
          "a tree of " + tree.size() + " does not end at " + image.last().position());
    }
  }

  /**
   * Gzipped JSON values: a header, a list for each kind, the claims, the freezes, the pending
   * claims, what is known of nodes, the pods, the volumes, then what only a mirror has.
   */
  public byte[] toBytes() {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (JsonGenerator out = LedgerJson.MAPPER.createGenerator(new GZIPOutputStream(bytes, 8192))) {
      out.writePOJO(new Header(FORMAT, image.last(), image.info(), tree.toBytes()));
      for (Kind kind : Kind.values()) {
        out.writePOJO(
            image.objects().stream().filter(stored -> stored.object().kind() == kind).toList());
      }
      out.writePOJO(image.claims());
      out.writePOJO(image.freezes());
      out.writePOJO(image.pending());
      out.writePOJO(image.nodes());
      out.writePOJO(image.workloads());
      out.writePOJO(image.storage());
      out.writePOJO(image.mirrored());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return bytes.toByteArray();
  }

  /** Throws if the bytes are damaged or of another format. */
  public static Snapshot fromBytes(byte[] bytes) {
    JsonMapper json = LedgerJson.MAPPER;
    try (JsonParser in =
        json.createParser(new GZIPInputStream(new ByteArrayInputStream(bytes), 8192))) {
      Header header = json.readValue(in, Header.class);
      if (header.format() != FORMAT) {
        throw new IllegalArgumentException("its format is " + header.format() + ", not " + FORMAT);
      }
      List<Stored<?>> objects = new ArrayList<>();
      for (Kind kind : Kind.values()) {
        objects.addAll(readList(in, LedgerJson.around(Stored.class, kind)));
      }
      List<Claim> claims = readList(in, json.constructType(Claim.class));
      List<Freeze> freezes = readList(in, json.constructType(Freeze.class));
      List<PendingClaim> pending = readList(in, json.constructType(PendingClaim.class));
      in.nextToken();
      ClusterImage.Nodes nodes = json.readValue(in, ClusterImage.Nodes.class);
      in.nextToken();
      ClusterImage.Workloads workloads = json.readValue(in, ClusterImage.Workloads.class);
      in.nextToken();
      ClusterImage.Storage storage = json.readValue(in, ClusterImage.Storage.class);
      in.nextToken();
      ClusterImage.Mirrored mirrored = json.readValue(in, ClusterImage.Mirrored.class);
      // Gzip compares its checksum only when it is read to the end.
      if (in.nextToken() != null) {
        throw new IllegalArgumentException("something follows its last list");
      }
      return new Snapshot(
          new ClusterImage(
              header.last(),
              header.info(),
              objects,
              claims,
              freezes,
              pending,
              nodes,
              workloads,
              storage,
              mirrored),
          TreeHead.fromBytes(header.last().position() + 1, header.tree()));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static <T> List<T> readList(JsonParser in, JavaType element) {
    in.nextToken();
    return LedgerJson.MAPPER.readValue(
        in, LedgerJson.MAPPER.getTypeFactory().constructCollectionType(List.class, element));
  }
}
