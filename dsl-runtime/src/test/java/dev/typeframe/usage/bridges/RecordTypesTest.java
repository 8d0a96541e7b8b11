package dev.typeframe.usage.bridges;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.typeframe.Change;
import dev.typeframe.ChangeKind;
import dev.typeframe.Schema;
import dev.typeframe.error.DataException;
import dev.typeframe.error.TypeframeException;
import dev.typeframe.flink.RecordTypes;
import dev.typeframe.usage.bridges.Programs.Basket;
import dev.typeframe.usage.bridges.Programs.Total;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import org.apache.flink.api.common.serialization.SerializerConfigImpl;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.api.common.typeutils.TypeSerializerSnapshot;
import org.apache.flink.core.memory.DataInputDeserializer;
import org.apache.flink.core.memory.DataOutputSerializer;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

class RecordTypesTest {
  @Schema
  record Line1(String name) {}

  @Schema
  record Cart1(int id, List<Line1> lines, boolean paid) {}

  @Schema
  record Line2(@Nullable Integer count, String name) {}

  @Schema
  record Cart2(@Nullable Boolean paid, int id, @Nullable String note, List<Line2> lines) {}

  @Schema
  record Cart3(int id, List<Line1> lines, boolean paid, String note) {}

  private static final Cart1 OLD = new Cart1(7, List.of(new Line1("hat")), true);

  @Test
  void everyKindOfComponentComesBackEqual() throws IOException {
    TypeSerializer<Change<Basket>> serializer =
        serializer(RecordTypes.changesOf(BasketFrame.SCHEMA));
    for (ChangeKind kind : ChangeKind.values()) {
      Change<Basket> change = new Change<>(kind, Programs.basket(kind.name().length()));

      assertThat(read(serializer, bytes(serializer, change))).isEqualTo(change);
      assertThat(serializer.copy(change)).isEqualTo(change);
    }
    assertThat(
            serializer
                .snapshotConfiguration()
                .resolveSchemaCompatibility(
                    RecordTypesTest.<Change<Basket>>stored(serializer, "", ""))
                .isCompatibleAsIs())
        .isTrue();
  }

  @Test
  void onlyARecordThatCanChangeIsCopied() {
    List<Line1> lines = new ArrayList<>(OLD.lines());
    Cart1 copy = serializer(RecordTypes.of(Cart1Frame.SCHEMA)).copy(new Cart1(7, lines, true));
    lines.clear();
    Total total = new Total("a", 1);

    assertThat(copy).isEqualTo(OLD);
    assertThat(serializer(RecordTypes.of(TotalFrame.SCHEMA)).copy(total)).isSameInstanceAs(total);
  }

  @Test
  void stateIsReadAfterNullableComponentsAreAdded() throws IOException {
    TypeSerializer<Cart1> before = serializer(RecordTypes.of(Cart1Frame.SCHEMA));
    TypeSerializer<Cart2> after = serializer(RecordTypes.of(Cart2Frame.SCHEMA));
    TypeSerializerSnapshot<Cart2> snapshot = stored(before, "Cart1", "Cart2");
    Cart2 expected = new Cart2(true, 7, null, List.of(new Line2(null, "hat")));

    assertThat(
            after
                .snapshotConfiguration()
                .resolveSchemaCompatibility(snapshot)
                .isCompatibleAfterMigration())
        .isTrue();
    assertThat(read(snapshot.restoreSerializer(), bytes(before, OLD))).isEqualTo(expected);
    // State that a restored job never touches is saved again as it was.
    assertThat(bytes(snapshot.restoreSerializer(), expected)).isEqualTo(bytes(before, OLD));
  }

  @Test
  void aChangeThatStateCannotFollowIsNamed() throws IOException {
    TypeSerializerSnapshot<Cart3> snapshot =
        stored(serializer(RecordTypes.of(Cart1Frame.SCHEMA)), "Cart1", "Cart3");

    assertThat(
            serializer(RecordTypes.of(Cart3Frame.SCHEMA))
                .snapshotConfiguration()
                .resolveSchemaCompatibility(snapshot)
                .isIncompatible())
        .isTrue();
    assertThat(assertThrows(TypeframeException.class, snapshot::restoreSerializer))
        .hasMessageThat()
        .contains("the new 'note' is not @Nullable");
  }

  @Test
  void theBytesThatSavepointsHoldStayTheSame() throws IOException {
    assertThat(HexFormat.of().formatHex(bytes(serializer(RecordTypes.of(Cart1Frame.SCHEMA)), OLD)))
        .isEqualTo("00000007" + "00000008" + "0101696275000000" + "01");
  }

  @Test
  @SuppressWarnings("NullAway")
  void aNullWhereNoneIsAllowedNamesItsComponent() {
    TypeSerializer<Total> serializer = serializer(RecordTypes.of(TotalFrame.SCHEMA));

    assertThat(assertThrows(DataException.class, () -> bytes(serializer, new Total(null, 1))))
        .hasMessageThat()
        .contains("column 'shop' of Total");
  }

  private static <T> TypeSerializer<T> serializer(TypeInformation<T> type) {
    return type.createSerializer(new SerializerConfigImpl());
  }

  private static <T> byte[] bytes(TypeSerializer<T> serializer, T value) throws IOException {
    DataOutputSerializer out = new DataOutputSerializer(64);
    serializer.serialize(value, out);
    return out.getCopyOfBuffer();
  }

  private static <T> T read(TypeSerializer<T> serializer, byte[] bytes) throws IOException {
    return serializer.deserialize(new DataInputDeserializer(bytes));
  }

  /** Saves and loads a snapshot, as if one record had meanwhile been edited into another. */
  private static <T> TypeSerializerSnapshot<T> stored(
      TypeSerializer<?> serializer, String was, String is) throws IOException {
    DataOutputSerializer out = new DataOutputSerializer(64);
    TypeSerializerSnapshot.writeVersionedSnapshot(out, serializer.snapshotConfiguration());
    String saved = new String(out.getCopyOfBuffer(), StandardCharsets.ISO_8859_1);
    return TypeSerializerSnapshot.readVersionedSnapshot(
        new DataInputDeserializer(saved.replace(was, is).getBytes(StandardCharsets.ISO_8859_1)),
        RecordTypesTest.class.getClassLoader());
  }
}
