package dev.shareledger.store.view;

import dev.shareledger.domain.device.DeviceId;
import org.jspecify.annotations.Nullable;

/**
 * A charge's resource, read back as the device that it is part of.
 *
 * @param capacity its canonical name; null if the resource is not a capacity
 * @param whole whether it stands for holding the device whole
 */
public record DeviceResource(DeviceId device, @Nullable String capacity, boolean whole) {
  /** How every resource of a device goes on after its kind. */
  public static String pathOf(DeviceId id) {
    return String.join(":", id.driver(), id.pool(), id.device());
  }

  /** Null if the resource is no part of a device. */
  public static @Nullable DeviceResource parse(String resource) {
    String[] parts = resource.split(":", -1);
    boolean capacity = parts.length == 5 && parts[0].equals("capacity");
    boolean whole = parts.length == 4 && parts[0].equals("device");
    return capacity || whole || (parts.length == 4 && parts[0].equals("shares"))
        ? new DeviceResource(
            new DeviceId(parts[1], parts[2], parts[3]), capacity ? parts[4] : null, whole)
        : null;
  }
}
