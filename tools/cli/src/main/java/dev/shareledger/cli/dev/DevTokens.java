package dev.shareledger.cli.dev;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.ByteArrayOutputStream;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.KeyPairGenerator;
import java.security.Signature;
import java.security.interfaces.RSAPrivateCrtKey;
import java.security.spec.PKCS8EncodedKeySpec;
import java.security.spec.RSAPublicKeySpec;
import java.time.Duration;
import java.time.Instant;
import java.util.Base64;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.json.JsonFactory;

/** Signs the tokens of one dev server. Whoever can read its data folder is its admin. */
public final class DevTokens {
  public static final String ISSUER = "shareledger-dev";

  private static final String AUDIENCE = "shareledger";
  private static final String PRIVATE_KEY = "token-key.pem";
  private static final String PUBLIC_KEY = "token-key.pub.pem";
  private static final String HEADER = "{\"alg\":\"RS256\",\"typ\":\"JWT\"}";
  private static final int KEY_BITS = 2048;

  private final Path data;
  private final RSAPrivateCrtKey key;

  private DevTokens(Path data, RSAPrivateCrtKey key) {
    this.data = data;
    this.key = key;
  }

  /** Opens the folder's key, making one first if there is none, and writes its public half. */
  public static DevTokens openOrCreate(Path data) {
    try {
      if (!Files.exists(data.resolve(PRIVATE_KEY))) {
        KeyPairGenerator generator = KeyPairGenerator.getInstance("RSA");
        generator.initialize(KEY_BITS);
        byte[] encoded = generator.generateKeyPair().getPrivate().getEncoded();
        DevFiles.write(data.resolve(PRIVATE_KEY), pem("PRIVATE KEY", encoded));
      }
      DevTokens tokens = open(data);
      var spec = new RSAPublicKeySpec(tokens.key.getModulus(), tokens.key.getPublicExponent());
      byte[] encoded = KeyFactory.getInstance("RSA").generatePublic(spec).getEncoded();
      DevFiles.write(tokens.publicKeyFile(), pem("PUBLIC KEY", encoded));
      return tokens;
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException("this Java runtime cannot make RSA keys", e);
    }
  }

  /**
   * Opens the key of a dev server that has run before.
   *
   * @throws UncheckedIOException if the key is missing or damaged
   */
  public static DevTokens open(Path data) {
    Path file = data.resolve(PRIVATE_KEY);
    String missing = "no dev server has run in " + data + "; start one with `shareledger dev`";
    String pem =
        DevFiles.read(file)
            .orElseThrow(
                () -> new UncheckedIOException(missing, new FileNotFoundException(missing)));
    try {
      byte[] encoded = Base64.getMimeDecoder().decode(pem.replaceAll("-----[A-Z ]+-----", ""));
      var key = KeyFactory.getInstance("RSA").generatePrivate(new PKCS8EncodedKeySpec(encoded));
      return new DevTokens(data, (RSAPrivateCrtKey) key);
    } catch (GeneralSecurityException | IllegalArgumentException e) {
      throw new UncheckedIOException(
          file + " is not an RSA private key; delete it and restart `shareledger dev`",
          new IOException(e));
    }
  }

  /** The X.509 PEM file that verifies this server's tokens. */
  public Path publicKeyFile() {
    return data.resolve(PUBLIC_KEY);
  }

  /** An RS256 JWT. Empty lists are left out of it. */
  public String mint(
      String subject,
      List<String> roles,
      List<String> clusters,
      List<String> namespaces,
      @Nullable String node,
      Duration life) {
    Instant now = Instant.now();
    var claims = new ByteArrayOutputStream();
    try (JsonGenerator json =
        new JsonFactory().createGenerator(ObjectWriteContext.empty(), claims)) {
      json.writeStartObject();
      json.writeStringProperty("iss", ISSUER);
      json.writeStringProperty("aud", AUDIENCE);
      json.writeStringProperty("sub", subject);
      json.writeNumberProperty("iat", now.getEpochSecond());
      json.writeNumberProperty("exp", now.plus(life).getEpochSecond());
      writeList(json, "roles", roles);
      writeList(json, "clusters", clusters);
      writeList(json, "namespaces", namespaces);
      if (node != null) {
        json.writeStringProperty("node", node);
      }
      json.writeEndObject();
    }
    String signed = base64(HEADER.getBytes(US_ASCII)) + "." + base64(claims.toByteArray());
    return signed + "." + base64(sign(signed));
  }

  private byte[] sign(String text) {
    try {
      Signature signature = Signature.getInstance("SHA256withRSA");
      signature.initSign(key);
      signature.update(text.getBytes(US_ASCII));
      return signature.sign();
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException("cannot sign with " + data.resolve(PRIVATE_KEY), e);
    }
  }

  private static void writeList(JsonGenerator json, String name, List<String> values) {
    if (!values.isEmpty()) {
      json.writeArrayPropertyStart(name);
      values.forEach(json::writeString);
      json.writeEndArray();
    }
  }

  private static String base64(byte[] bytes) {
    return Base64.getUrlEncoder().withoutPadding().encodeToString(bytes);
  }

  private static String pem(String label, byte[] encoded) {
    String body = Base64.getMimeEncoder(64, new byte[] {'\n'}).encodeToString(encoded);
    return "-----BEGIN " + label + "-----\n" + body + "\n-----END " + label + "-----\n";
  }
}
