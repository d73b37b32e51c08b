package dev.shareledger.audit.query;

import dev.shareledger.web.http.Query;
import dev.shareledger.web.problem.Problem;
import java.util.List;

/** What a report is of: the parameter {@code of}. A device's memory is not a node's. */
public enum Goods {
  DEVICES,
  NODES;

  /** Refuses the parameters that go only with the other kind. */
  public static Goods of(Query query, List<String> onlyOfDevices, List<String> onlyOfNodes) {
    boolean nodes = "nodes".equals(query.oneOf("of", List.of("devices", "nodes")));
    for (String name : nodes ? onlyOfDevices : onlyOfNodes) {
      if (query.text(name) != null) {
        throw Problem.invalid(name, nodes ? "cannot be given with of=nodes" : "needs of=nodes");
      }
    }
    return nodes ? NODES : DEVICES;
  }
}
