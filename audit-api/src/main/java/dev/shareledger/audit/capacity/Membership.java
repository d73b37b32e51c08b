package dev.shareledger.audit.capacity;

import dev.shareledger.audit.query.Reading;
import dev.shareledger.domain.device.Device;
import dev.shareledger.domain.device.SelectorEngine;
import dev.shareledger.ledger.format.LedgerJson;
import java.sql.Types;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds the devices that pass a class's selectors, as they stood at a query's moment. */
final class Membership {
  /** As much as a claim's selectors may cost over all devices. */
  static final long MAX_STEPS = 10_000_000;

  private static final String CLASSES =
      """
      select name, facts -> 'selectors' from views.objects_at(:view, 'DeviceClass', :at)
      where name > :after and name = coalesce(:only, name) order by name limit :limit
      """;

  private final String kind;
  private final String name;
  private final List<String> selectors;
  private final SelectorEngine engine;
  private long steps;
  private int errors;

  Membership(String name, List<String> selectors, SelectorEngine engine) {
    this("class", name, selectors, engine);
  }

  /** For the selectors of another kind of object. */
  Membership(String kind, String name, List<String> selectors, SelectorEngine engine) {
    this.kind = kind;
    this.name = name;
    this.selectors = selectors;
    this.engine = engine;
  }

  /** The first classes after a name; or only the one named, if it existed. */
  static List<Membership> load(
      Reading reading, SelectorEngine engine, @Nullable String only, String after, int limit) {
    return reading
        .sql()
        .sql(CLASSES)
        .param("view", reading.view().id())
        .param("at", reading.moment())
        .param("after", after)
        .param("only", only, Types.VARCHAR)
        .param("limit", limit)
        .query(
            (row, n) ->
                new Membership(
                    row.getString(1),
                    List.of(LedgerJson.MAPPER.readValue(row.getString(2), String[].class)),
                    engine))
        .list();
  }

  String name() {
    return name;
  }

  /** False where a selector fails, and for every device once the steps have run out. */
  boolean includes(String driver, Device device) {
    for (String selector : selectors) {
      if (isExhausted()) {
        return false;
      }
      SelectorEngine.Verdict verdict = engine.evaluate(selector, driver, device);
      steps += verdict.steps();
      errors += verdict.error() == null ? 0 : 1;
      if (!verdict.matches()) {
        return false;
      }
    }
    return true;
  }

  /** On how many devices a selector has failed. */
  int errors() {
    return errors;
  }

  /** Why its members are not known, if they are not. */
  @Nullable String problem() {
    return isExhausted()
        ? "The selectors of "
            + kind
            + " "
            + name
            + " take more than "
            + MAX_STEPS
            + " steps over these devices. Name a node or a pool."
        : null;
  }

  private boolean isExhausted() {
    return steps > MAX_STEPS;
  }
}
