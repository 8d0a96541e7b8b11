package dev.typeframe.flink.internal.csv;

import static java.util.Objects.requireNonNull;

import dev.typeframe.error.PlanException;
import dev.typeframe.error.TypeframeException;
import dev.typeframe.flink.internal.files.DataFile;
import dev.typeframe.internal.engine.CsvSink;
import dev.typeframe.internal.engine.Run;
import dev.typeframe.internal.frame.Results;
import dev.typeframe.internal.plan.UserStep;
import dev.typeframe.internal.value.Chunk;
import dev.typeframe.internal.value.ChunkReader;
import dev.typeframe.types.RowType;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.UUID;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.flink.api.connector.sink2.Sink;
import org.apache.flink.connector.file.sink.FileSink;
import org.apache.flink.streaming.api.functions.sink.filesystem.OutputFileConfig;
import org.apache.flink.streaming.api.functions.sink.filesystem.bucketassigners.BasePathBucketAssigner;
import org.apache.flink.util.FileUtils;

/**
 * Writes a plan's rows to one CSV file or to a folder of them. Bounded rows are first written under
 * a hidden name, so that a failure leaves whatever was there.
 */
public final class CsvOutput {
  private static final String SUFFIX = ".csv";
  private static final String USE_A_FOLDER =
      "; give a path that does not end in .csv, for a folder.";

  private final Path path;
  private final CsvSink.Existing existing;
  private final CsvEncoder encoder;
  private final UserStep step = UserStep.capture();

  /**
   * Changes nothing yet.
   *
   * @throws PlanException if CSV cannot hold a column
   */
  public CsvOutput(CsvSink sink, RowType columns, ZoneId zone) {
    this.path = sink.path().toAbsolutePath();
    this.existing = sink.existing();
    this.encoder = new CsvEncoder(columns, sink.formats(), sink.guardsFormulas(), zone);
  }

  /**
   * Writes bounded rows.
   *
   * @param toCaller starts a job that gives them to the caller, in order
   * @param toSink starts a job that gives them to a sink
   */
  public void writeAll(Supplier<ChunkReader> toCaller, Function<Sink<Chunk>, Run> toSink) {
    try {
      if (isCsv(path)) {
        writeFile(toCaller);
      } else {
        writeFolder(toSink);
      }
    } catch (IOException | UncheckedIOException e) {
      throw unwritable(e);
    }
  }

  /** Starts writing unbounded rows. */
  public Run startWriting(Function<Sink<Chunk>, Run> toSink) {
    require(!isCsv(path), "could never finish one file of unbounded input" + USE_A_FOLDER);
    require(
        existing != CsvSink.Existing.REPLACE,
        "replaces data only once all rows are written, but the input is unbounded; write to a new"
            + " folder, or set CsvWriteOptions.withAppend.");
    try {
      filesToReplace();
      return toSink.apply(fileSink(createFolder(path)));
    } catch (IOException | UncheckedIOException e) {
      throw unwritable(e);
    }
  }

  private TypeframeException unwritable(Exception cause) {
    return new TypeframeException("Cannot write " + path + ": " + cause, cause);
  }

  private void writeFile(Supplier<ChunkReader> rows) throws IOException {
    require(existing != CsvSink.Existing.KEEP, "cannot append to one file" + USE_A_FOLDER);
    require(!Files.isDirectory(path), "cannot write a file in place of the folder " + path + ".");
    boolean replaces = Files.exists(path);
    require(
        !replaces || existing == CsvSink.Existing.REPLACE,
        "found " + path + " already there; to replace it, set CsvWriteOptions.withOverwrite.");
    Path target = replaces ? path.toRealPath() : path;
    Path draft = hiddenIn(createFolder(requireNonNull(target.getParent())));
    try {
      try (OutputStream out = Files.newOutputStream(draft, StandardOpenOption.CREATE_NEW)) {
        if (replaces && target.getFileSystem().supportedFileAttributeViews().contains("posix")) {
          Files.setPosixFilePermissions(draft, Files.getPosixFilePermissions(target));
        }
        try (ChunkReader chunks = rows.get()) {
          encoder.write(chunks, out);
        }
      }
      if (replaces) {
        Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE);
      } else {
        Files.move(draft, target);
      }
    } finally {
      Files.deleteIfExists(draft);
    }
  }

  private void writeFolder(Function<Sink<Chunk>, Run> toSink) throws IOException {
    filesToReplace();
    boolean isNew = Files.notExists(path);
    Path draft = Files.createDirectory(hiddenIn(createFolder(path)));
    try {
      toSink.apply(fileSink(draft)).await(Results.FOREVER);
      if (visibleIn(draft).isEmpty()) {
        try (OutputStream out =
            Files.newOutputStream(draft.resolve("part-" + UUID.randomUUID() + SUFFIX))) {
          encoder.write(ChunkReader.of(List.of()), out);
        }
      }
      List<Path> old = filesToReplace();
      publish(visibleIn(draft));
      for (Path file : old) {
        Files.delete(file);
      }
    } finally {
      FileUtils.deleteDirectoryQuietly(draft.toFile());
      if (isNew) {
        // Fails, and is meant to, unless the folder is empty.
        boolean unused = path.toFile().delete();
      }
    }
  }

  /** Moves all files into the folder, or none. */
  private void publish(List<Path> files) throws IOException {
    List<Path> moved = new ArrayList<>();
    try {
      for (Path file : files) {
        moved.add(Files.move(file, path.resolve(file.getFileName())));
      }
    } catch (IOException e) {
      for (Path file : moved) {
        Files.delete(file);
      }
      throw e;
    }
  }

  /**
   * Refuses a folder whose data would be lost, or mixed with the new, against the caller's word.
   */
  private List<Path> filesToReplace() throws IOException {
    if (Files.notExists(path)) {
      return List.of();
    }
    require(
        Files.isDirectory(path),
        "writes a folder unless the path ends in .csv, but " + path + " is a file.");
    if (existing == CsvSink.Existing.KEEP) {
      return List.of();
    }
    List<Path> found = visibleIn(path);
    for (Path entry : found) {
      require(
          existing == CsvSink.Existing.REPLACE,
          "found data in " + path + "; set CsvWriteOptions.withOverwrite or withAppend.");
      require(
          isCsv(entry) && Files.isRegularFile(entry),
          "replaces only CSV files, which " + entry + " is not; move it, or write elsewhere.");
    }
    return found;
  }

  private Sink<Chunk> fileSink(Path folder) {
    return FileSink.forBulkFormat(new org.apache.flink.core.fs.Path(folder.toUri()), encoder)
        .withBucketAssigner(new BasePathBucketAssigner<>())
        .withOutputFileConfig(OutputFileConfig.builder().withPartSuffix(SUFFIX).build())
        .build();
  }

  private void require(boolean condition, String problem) {
    if (!condition) {
      throw new PlanException(step + " " + problem);
    }
  }

  private static boolean isCsv(Path file) {
    return String.valueOf(file.getFileName()).toLowerCase(Locale.ROOT).endsWith(SUFFIX);
  }

  /** Unlike createDirectories on some JDKs, this accepts a link to a folder. */
  private static Path createFolder(Path folder) throws IOException {
    return Files.isDirectory(folder) ? folder : Files.createDirectories(folder);
  }

  private static Path hiddenIn(Path folder) {
    return folder.resolve(".typeframe-" + UUID.randomUUID());
  }

  private static List<Path> visibleIn(Path folder) throws IOException {
    try (Stream<Path> entries = Files.list(folder)) {
      return entries.filter(entry -> !DataFile.isMarker(entry.getFileName().toString())).toList();
    }
  }
}
