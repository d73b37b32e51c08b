package dev.shareledger.store.view;

import dev.shareledger.domain.device.DeviceId;
import dev.shareledger.domain.inventory.ResourceSlice;
import dev.shareledger.ledger.format.LedgerJson;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import tools.jackson.core.type.TypeReference;

/** One version of a resource slice, as {@code views.slices} has it. */
public record SliceRow(
    String name,
    String node,
    PoolId pool,
    long generation,
    long sliceCount,
    List<DeviceTotals> devices) {
  public static final String COLUMNS = "name, node, driver, pool, generation, slice_count, devices";

  private static final TypeReference<List<DeviceTotals>> DEVICES = new TypeReference<>() {};

  /** A pool's identity. */
  public record PoolId(String driver, String name) {
    public static PoolId of(DeviceId device) {
      return new PoolId(device.driver(), device.pool());
    }

    public DeviceId device(String device) {
      return new DeviceId(driver, name, device);
    }
  }

  public static SliceRow of(ResourceSlice slice) {
    return new SliceRow(
        slice.name(),
        slice.nodeName(),
        new PoolId(slice.driver(), slice.pool().name()),
        slice.pool().generation(),
        slice.pool().resourceSliceCount(),
        slice.devices().stream().map(DeviceTotals::of).toList());
  }

  /** Reads a row that has the {@link #COLUMNS}. */
  public static SliceRow read(ResultSet row) throws SQLException {
    return new SliceRow(
        row.getString("name"),
        row.getString("node"),
        new PoolId(row.getString("driver"), row.getString("pool")),
        row.getLong("generation"),
        row.getLong("slice_count"),
        LedgerJson.MAPPER.readValue(row.getString("devices"), DEVICES));
  }
}
