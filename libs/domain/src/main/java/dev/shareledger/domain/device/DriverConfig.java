package dev.shareledger.domain.device;

/**
 * Parameters that only a driver understands.
 *
 * @param parameters a JSON object, as compact text with its keys in order
 */
public record DriverConfig(String driver, String parameters) {}
