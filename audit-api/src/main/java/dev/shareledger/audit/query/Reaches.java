package dev.shareledger.audit.query;

import dev.shareledger.domain.device.Reach;
import tools.jackson.core.JsonGenerator;

/** How answers say where a device is. */
public final class Reaches {
  private Reaches() {}

  /** Writes one of {@code node}, {@code nodeSelector} and {@code allNodes}. */
  public static void write(JsonGenerator out, Reach reach) {
    if (reach.nodeSelector() != null) {
      out.writePOJOProperty("nodeSelector", reach.nodeSelector());
    } else if (reach.allNodes()) {
      out.writeBooleanProperty("allNodes", true);
    } else {
      out.writeStringProperty("node", reach.nodeName());
    }
  }
}
