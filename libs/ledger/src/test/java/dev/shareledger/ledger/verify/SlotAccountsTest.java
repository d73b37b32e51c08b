package dev.shareledger.ledger.verify;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shareledger.domain.event.AttachmentChanged;
import dev.shareledger.domain.event.VolumeLimitChanged;
import dev.shareledger.domain.volume.Attachment;
import dev.shareledger.domain.volume.VolumeLimit;
import org.junit.jupiter.api.Test;

class SlotAccountsTest {
  private static final VolumeLimit ONE =
      VolumeLimit.unknown("a", "disk", TestLog.START).edit(next -> next.count = 1L);

  private final SlotAccounts accounts = new SlotAccounts();

  private String take(AttachmentChanged.Step step, String volume, VolumeLimit claimed) {
    return accounts.take(
        new AttachmentChanged(
            step,
            new Attachment("a", "disk", volume, volume, TestLog.START, false),
            claimed,
            null,
            null,
            null));
  }

  @Test
  void aGrantIsHeldAgainstTheLimitBeforeItAndNotAgainstItsOwnWord() {
    accounts.take(new VolumeLimitChanged(VolumeLimitChanged.Step.REPORTED, ONE, null, null, null));
    assertThat(take(AttachmentChanged.Step.GRANTED, "v1", ONE)).isNull();
    take(AttachmentChanged.Step.DETACHED, "v1", ONE);
    assertThat(take(AttachmentChanged.Step.GRANTED, "v2", ONE)).isNull();
    assertThat(take(AttachmentChanged.Step.GRANTED, "v3", ONE.edit(next -> next.count = 9L)))
        .isEqualTo("Volume v3 was given a slot of a/disk, which brought it to 2 of 1.");
  }

  @Test
  void anExpiredLimitHasNoSlot() {
    accounts.take(
        new VolumeLimitChanged(
            VolumeLimitChanged.Step.EXPIRED,
            ONE.edit(next -> next.state = VolumeLimit.State.EXPIRED),
            null,
            null,
            null));
    assertThat(take(AttachmentChanged.Step.GRANTED, "v1", ONE)).endsWith("1 of 0.");
  }
}
