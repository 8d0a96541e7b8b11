package dev.typeframe.usage.safety;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.io.DataInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import org.apache.flink.api.common.typeutils.TypeSerializerSnapshot;
import org.apache.flink.core.memory.DataInputDeserializer;
import org.apache.flink.core.memory.DataInputViewStreamWrapper;
import org.apache.flink.core.memory.DataOutputSerializer;
import org.apache.flink.runtime.checkpoint.Checkpoints;
import org.apache.flink.runtime.checkpoint.OperatorState;
import org.apache.flink.runtime.checkpoint.OperatorSubtaskState;
import org.apache.flink.runtime.state.KeyGroupsStateHandle;
import org.apache.flink.runtime.state.KeyedBackendSerializationProxy;
import org.apache.flink.runtime.state.KeyedStateHandle;

/** Checks that a savepoint describes all its keyed state in a way that a later release can read. */
final class SavedFormats {
  /** What Java's serialization starts with. It would tie the state to today's classes. */
  private static final String SERIALIZED_OBJECT = "aced0005";

  private SavedFormats() {}

  static void check(Path savepoint) throws IOException {
    List<TypeSerializerSnapshot<?>> snapshots = snapshots(savepoint);
    assertThat(snapshots).isNotEmpty();
    for (TypeSerializerSnapshot<?> snapshot : snapshots) {
      DataOutputSerializer written = new DataOutputSerializer(64);
      snapshot.writeSnapshot(written);
      assertThat(HexFormat.of().formatHex(written.getCopyOfBuffer()))
          .doesNotContain(SERIALIZED_OBJECT);
      if (snapshot.getClass().getName().startsWith("dev.typeframe.")) {
        int later = snapshot.getCurrentVersion() + 1;
        var bytes = new DataInputDeserializer(written.getCopyOfBuffer());
        assertThat(
                assertThrows(
                    IOException.class, () -> snapshot.readSnapshot(later, bytes, classes())))
            .hasMessageThat()
            .contains(Integer.toString(later));
      }
    }
  }

  private static List<TypeSerializerSnapshot<?>> snapshots(Path savepoint) throws IOException {
    List<TypeSerializerSnapshot<?>> snapshots = new ArrayList<>();
    try (var metadata = new DataInputStream(Files.newInputStream(savepoint.resolve("_metadata")))) {
      for (OperatorState operator :
          Checkpoints.loadCheckpointMetadata(metadata, classes(), savepoint.toUri().toString())
              .getOperatorStates()) {
        for (OperatorSubtaskState task : operator.getStates()) {
          for (KeyedStateHandle handle : task.getManagedKeyedState()) {
            addSnapshots((KeyGroupsStateHandle) handle, snapshots);
          }
        }
      }
    }
    return snapshots;
  }

  private static void addSnapshots(
      KeyGroupsStateHandle handle, List<TypeSerializerSnapshot<?>> found) throws IOException {
    var header = new KeyedBackendSerializationProxy<>(classes());
    try (var bytes = handle.openInputStream()) {
      header.read(new DataInputViewStreamWrapper(bytes));
    }
    found.add(header.getKeySerializerSnapshot());
    header
        .getStateMetaInfoSnapshots()
        .forEach(state -> found.addAll(state.getSerializerSnapshotsImmutable().values()));
  }

  private static ClassLoader classes() {
    return SavedFormats.class.getClassLoader();
  }
}
