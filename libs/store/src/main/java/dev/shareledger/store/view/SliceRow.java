package dev.shareledger.store.view;

import static java.util.Objects.requireNonNullElse;

import dev.shareledger.domain.device.CounterSet;
import dev.shareledger.domain.device.DeviceId;
import dev.shareledger.domain.device.Reach;
import dev.shareledger.domain.inventory.ResourceSlice;
import dev.shareledger.ledger.format.LedgerJson;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import tools.jackson.core.type.TypeReference;

/**
 * One version of a resource slice, as {@code views.slices} has it.
 *
 * @param reaches one for the whole slice, or one for each device in turn
 */
public record SliceRow(
    String name,
    List<Reach> reaches,
    PoolId pool,
    long generation,
    long sliceCount,
    List<DeviceTotals> devices,
    List<CounterSet> counters) {
  public static final String COLUMNS =
      "name, node, driver, pool, generation, slice_count, devices, reaches, counters";

  /** Stands for the node of a device that is not one node's own. It sorts after every name. */
  public static final String NO_NODE = "~";

  private static final TypeReference<List<DeviceTotals>> DEVICES = new TypeReference<>() {};
  private static final TypeReference<List<Reach>> REACHES = new TypeReference<>() {};

  /** A pool's identity. */
  public record PoolId(String driver, String name) {
    public static PoolId of(DeviceId device) {
      return new PoolId(device.driver(), device.pool());
    }

    public DeviceId device(String device) {
      return new DeviceId(driver, name, device);
    }

    /** How every resource of its devices goes on after its kind, up to the device's name. */
    public String path() {
      return driver + ":" + name;
    }
  }

  public static SliceRow of(ResourceSlice slice) {
    Reach reach = slice.reach();
    return new SliceRow(
        slice.name(),
        reach == null ? slice.devices().stream().map(slice::reachOf).toList() : List.of(reach),
        new PoolId(slice.driver(), slice.pool().name()),
        slice.pool().generation(),
        slice.pool().resourceSliceCount(),
        slice.devices().stream().map(DeviceTotals::of).toList(),
        slice.sharedCounters());
  }

  /** Reads a row that has the {@link #COLUMNS}. */
  public static SliceRow read(ResultSet row) throws SQLException {
    String node = row.getString("node");
    return new SliceRow(
        row.getString("name"),
        node == null
            ? LedgerJson.MAPPER.readValue(row.getString("reaches"), REACHES)
            : List.of(Reach.of(node)),
        new PoolId(row.getString("driver"), row.getString("pool")),
        row.getLong("generation"),
        row.getLong("slice_count"),
        LedgerJson.MAPPER.readValue(row.getString("devices"), DEVICES),
        CounterBook.read(row.getString("counters")));
  }

  public static String nodeOf(Reach reach) {
    return requireNonNullElse(reach.nodeName(), NO_NODE);
  }

  /** Of the device at an index. */
  public Reach reachOf(int device) {
    return reaches.get(reaches.size() == 1 ? 0 : device);
  }

  /** Whether it has counters, or a device that draws on some. */
  public boolean hasCounters() {
    return !counters.isEmpty()
        || devices.stream().anyMatch(device -> !device.consumesCounters().isEmpty());
  }
}
