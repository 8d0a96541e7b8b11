package dev.typeframe.flink.internal.output;

import static org.apache.flink.core.io.SimpleVersionedSerialization.readVersionAndDeSerialize;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.apache.flink.api.common.state.ListState;
import org.apache.flink.api.common.state.ListStateDescriptor;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.java.tuple.Tuple2;
import org.apache.flink.api.java.tuple.Tuple3;
import org.apache.flink.core.fs.Path;
import org.apache.flink.core.fs.RecoverableWriter;
import org.apache.flink.runtime.state.StateInitializationContext;
import org.apache.flink.runtime.state.StateSnapshotContext;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.streaming.api.watermark.Watermark;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;

/**
 * Makes all tasks' files visible once a checkpoint that lists them is complete, and then marks the
 * folders that the checkpoint's watermark has passed. Doing either twice changes nothing.
 */
final class CommitOperator extends AbstractStreamOperator<Void>
    implements OneInputStreamOperator<Tuple3<String, Long, byte[]>, Void> {
  private static final long serialVersionUID = 1L;

  private record Checkpoint(List<Tuple3<String, Long, byte[]>> files, long watermark) {}

  private final Path root;
  private final boolean marksSuccess;
  private transient RecoverableWriter writer;
  private transient List<Tuple3<String, Long, byte[]>> sinceCheckpoint;
  private transient NavigableMap<Long, Checkpoint> unconfirmed;

  /** The watermark that each folder with new files waits for. */
  private transient Map<String, Long> unmarked;

  private transient ListState<Tuple3<String, Long, byte[]>> savedFiles;
  private transient ListState<Tuple2<String, Long>> savedFolders;
  private long watermark = Long.MIN_VALUE;

  @SuppressWarnings("NullAway.Init") // Flink calls initializeState first.
  CommitOperator(Path root, boolean marksSuccess) {
    this.root = root;
    this.marksSuccess = marksSuccess;
  }

  @Override
  public void initializeState(StateInitializationContext context) throws Exception {
    writer = root.getFileSystem().createRecoverableWriter();
    sinceCheckpoint = new ArrayList<>();
    unconfirmed = new TreeMap<>();
    unmarked = new HashMap<>();
    var store = context.getOperatorStateStore();
    savedFiles = store.getListState(new ListStateDescriptor<>("files", PendingFiles.TYPE));
    savedFolders =
        store.getListState(
            new ListStateDescriptor<>("folders", Types.TUPLE(Types.STRING, Types.LONG)));
    savedFolders.get().forEach(folder -> unmarked.put(folder.f0, folder.f1));
    commit(savedFiles.get());
  }

  @Override
  public void processElement(StreamRecord<Tuple3<String, Long, byte[]>> element) {
    sinceCheckpoint.add(element.getValue().copy());
  }

  @Override
  public void processWatermark(Watermark mark) {
    watermark = Math.max(watermark, mark.getTimestamp());
  }

  @Override
  public void snapshotState(StateSnapshotContext context) throws Exception {
    unconfirmed.put(context.getCheckpointId(), new Checkpoint(sinceCheckpoint, watermark));
    sinceCheckpoint = new ArrayList<>();
    savedFiles.update(
        unconfirmed.values().stream().flatMap(taken -> taken.files().stream()).toList());
    savedFolders.clear();
    for (Map.Entry<String, Long> folder : unmarked.entrySet()) {
      savedFolders.add(Tuple2.of(folder.getKey(), folder.getValue()));
    }
  }

  @Override
  public void notifyCheckpointComplete(long checkpoint) throws Exception {
    super.notifyCheckpointComplete(checkpoint);
    Map<Long, Checkpoint> confirmed = unconfirmed.headMap(checkpoint, true);
    long passed = Long.MIN_VALUE;
    for (Checkpoint taken : confirmed.values()) {
      commit(taken.files());
      passed = taken.watermark();
    }
    confirmed.clear();
    for (var folders = unmarked.entrySet().iterator(); folders.hasNext(); ) {
      Map.Entry<String, Long> folder = folders.next();
      if (folder.getValue() <= passed) {
        Place.markSuccess(Place.below(root, folder.getKey()));
        folders.remove();
      }
    }
  }

  private void commit(Iterable<Tuple3<String, Long, byte[]>> files) throws IOException {
    for (Tuple3<String, Long, byte[]> file : files) {
      writer
          .recoverForCommit(
              readVersionAndDeSerialize(writer.getCommitRecoverableSerializer(), file.f2))
          .commitAfterRecovery();
      if (marksSuccess) {
        unmarked.put(file.f0, file.f1);
      }
    }
  }
}
