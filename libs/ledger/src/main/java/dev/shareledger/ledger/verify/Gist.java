package dev.shareledger.ledger.verify;

import static java.util.Objects.requireNonNullElse;

import dev.shareledger.domain.event.Charge;
import dev.shareledger.domain.event.Charging;
import dev.shareledger.domain.quantity.Quantity;
import dev.shareledger.ledger.format.EventTypes;
import dev.shareledger.ledger.format.LedgerJson;
import dev.shareledger.ledger.format.RecordedEvent;
import dev.shareledger.ledger.tree.Hash;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;

/**
 * What verifying needs of every event.
 *
 * @param basis null for an event without charges
 */
public record Gist(
    long position,
    @Nullable Hash previous,
    String origin,
    List<Charge> charges,
    Charging.@Nullable Basis basis) {
  private static final String REFUSED = EventTypes.PREFIX + "claim.refused.v1";
  private static final Set<String> CHARGING =
      Set.of(EventTypes.PREFIX + "share.allocated.v1", EventTypes.PREFIX + "share.released.v1");

  static Gist of(RecordedEvent recorded) {
    Charging charging = recorded.event() instanceof Charging found ? found : null;
    return new Gist(
        recorded.position(),
        recorded.envelope().previous(),
        recorded.envelope().origin(),
        charging == null ? List.of() : charging.charges(),
        charging == null ? null : charging.basis());
  }

  /**
   * Picks it out of a grant, release or refusal, which nearly all events are, without building the
   * rest. Null for any other event, and for anything odd: those need {@link EventReader}.
   */
  static @Nullable Gist skim(byte[] bytes) {
    try (JsonParser in = LedgerJson.MAPPER.createParser(bytes)) {
      Gist gist = new Skim(in).read();
      return in.nextToken() == JsonToken.END_OBJECT && in.nextToken() == null ? gist : null;
    } catch (JacksonException | IllegalArgumentException e) {
      return null;
    }
  }

  private static final class Skim {
    private final JsonParser in;
    private @Nullable String type;
    private @Nullable String sequence;
    private @Nullable String previous;
    private @Nullable String origin;
    private @Nullable String basis;
    private @Nullable List<Charge> charges;

    Skim(JsonParser in) {
      this.in = in;
    }

    Gist read() {
      expect(in.nextToken() == JsonToken.START_OBJECT);
      for (String name = in.nextName(); !"data".equals(name); name = in.nextName()) {
        switch (present(name)) {
          case "type" -> type = once(type);
          case "sequence" -> sequence = once(sequence);
          case "prevhash" -> previous = once(previous);
          case "source" -> origin = once(origin);
          default -> expect(in.nextToken().isScalarValue());
        }
      }
      boolean charging = CHARGING.contains(present(type));
      expect((charging || REFUSED.equals(type)) && in.nextToken() == JsonToken.START_OBJECT);
      readData();
      String digits = present(sequence);
      // What a mirror observed is judged by its time.
      expect(!Charging.Basis.OBSERVED.toString().equals(basis));
      expect(digits.length() == 20 && digits.startsWith("0") && charging == (charges != null));
      return new Gist(
          Long.parseLong(digits),
          Hash.fromBase64(present(previous)),
          present(origin),
          requireNonNullElse(charges, List.of()),
          charging ? basisOf(present(basis)) : null);
    }

    private void readData() {
      for (String name = in.nextName(); name != null; name = in.nextName()) {
        if (name.equals("basis")) {
          basis = once(basis);
        } else if (name.equals("charges")) {
          expect(charges == null && in.nextToken() == JsonToken.START_ARRAY);
          charges = new ArrayList<>();
          while (in.nextToken() != JsonToken.END_ARRAY) {
            charges.add(new Charge(field("holder"), field("resource"), amount(field("amount"))));
            expect(in.nextToken() == JsonToken.END_OBJECT);
          }
        } else {
          in.nextToken();
          in.skipChildren();
        }
      }
    }

    private static Charging.Basis basisOf(String text) {
      for (Charging.Basis basis : Charging.Basis.values()) {
        if (basis.toString().equals(text)) {
          return basis;
        }
      }
      throw new IllegalArgumentException();
    }

    private static Quantity amount(String text) {
      return text.equals("0") ? Quantity.ZERO : Quantity.parseStored(text);
    }

    private String field(String name) {
      expect(name.equals(in.nextName()));
      return once(null);
    }

    private String once(@Nullable String before) {
      expect(before == null);
      return present(in.nextStringValue());
    }

    private static String present(@Nullable String text) {
      if (text == null) {
        throw new IllegalArgumentException();
      }
      return text;
    }

    private static void expect(boolean usual) {
      if (!usual) {
        throw new IllegalArgumentException();
      }
    }
  }
}
