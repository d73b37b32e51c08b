package dev.shareledger.cli.manifests;

/**
 * One object from a file.
 *
 * @param origin the file and line where it starts
 * @param namespace empty if it names none; so are {@code kind} and {@code name}
 * @param text a YAML document from its {@code ---} to its last newline, so that several can be
 *     joined
 */
public record Manifest(String origin, String kind, String namespace, String name, String text) {}
