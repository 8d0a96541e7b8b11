package dev.typeframe.usage.dynamic;

import static com.google.common.truth.Truth.assertThat;

import dev.typeframe.Batch;
import dev.typeframe.Schema;
import dev.typeframe.usage.Sessions;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

final class TypedBatchTest {
  enum Size {
    SMALL,
    LARGE
  }

  @Schema
  record Crate(short slots, float weight, @Nullable Size size, List<Size> inside, String label) {}

  private final CrateFrame crates =
      Sessions.local()
          .fromRecords(
              CrateFrame.SCHEMA,
              List.of(
                  new Crate((short) 1, 0.5f, Size.LARGE, List.of(Size.SMALL), "a"),
                  new Crate((short) 2, 1f, null, List.of(), "b")));

  @Test
  void columnsHaveTheClassesOfTheirExpressions() {
    Batch batch = crates.toBatch();

    assertThat(batch.column(crates.slots)).containsExactly(1, 2);
    assertThat(batch.column(crates.weight)).containsExactly(0.5, 1.0);
    assertThat(batch.column(crates.size)).containsExactly(Size.LARGE, null);
    assertThat(batch.column(crates.inside)).containsExactly(List.of(Size.SMALL), List.of());
    assertThat(batch.column(crates.label)).containsExactly("a", "b");
  }

  @Test
  void aDynamicBatchHasEnumsAsNames() {
    Batch batch = crates.dynamic().toBatch();

    assertThat(batch.column("size")).containsExactly("LARGE", null);
    Frames.assertRefused("read it by name", () -> batch.column(crates.size));
  }
}
