package dev.shareledger.command.writer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class AdmissionTest {
  private final Admission admission = new Admission();

  private void fill(String tenant) {
    IntStream.range(0, Admission.MAX_FOR_TENANT).forEach(i -> admission.enter(tenant));
  }

  @Test
  void aFullTenantIsRefusedUntilOneOfItsRequestsLeaves() {
    fill("a");
    assertThatThrownBy(() -> admission.enter("a")).hasMessageContaining("this tenant");

    admission.leave("a");
    admission.enter("a");

    assertThat(admission.waiting()).isEqualTo(Admission.MAX_FOR_TENANT);
  }

  @Test
  void aFullClusterStillTakesEachOtherTenantsFirstRequest() {
    fill("a");
    fill("b");

    admission.enter("c");

    assertThatThrownBy(() -> admission.enter("c")).hasMessageContaining("this cluster");
  }
}
