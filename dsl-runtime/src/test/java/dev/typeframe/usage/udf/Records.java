package dev.typeframe.usage.udf;

import dev.typeframe.Schema;
import dev.typeframe.flink.FlinkSession;
import dev.typeframe.usage.Sessions;
import dev.typeframe.usage.streaming.Streams;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What the tests of user code share. */
final class Records {
  @Schema
  record Note(long id, String text, @Nullable Integer stars) {}

  @Schema
  record Word(String word, int position) {}

  @Schema
  record Tally(String word, long total) {}

  @Schema
  record Maybe(@Nullable String value) {}

  static final List<Note> NOTES =
      List.of(new Note(1, "to be", 5), new Note(2, "", null), new Note(3, "be", 2));

  private Records() {}

  /** The calling thread, a batch job, the Table route and streaming mode. */
  static List<FlinkSession> everywhere() {
    return List.of(Sessions.local(), Sessions.cluster(), Sessions.table(), Streams.session(2));
  }

  static NoteFrame notes(FlinkSession flink) {
    return flink.fromRecords(NoteFrame.SCHEMA, NOTES);
  }

  static List<Word> words(String text) {
    String[] parts = text.isEmpty() ? new String[0] : text.split(" ", -1);
    return IntStream.range(0, parts.length).mapToObj(i -> new Word(parts[i], i)).toList();
  }
}
