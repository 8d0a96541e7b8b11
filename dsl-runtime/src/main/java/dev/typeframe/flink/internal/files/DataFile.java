package dev.typeframe.flink.internal.files;

import static java.util.Objects.requireNonNull;

import dev.typeframe.error.DataException;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.Serializable;
import java.net.URI;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.flink.core.fs.FSDataInputStream;
import org.apache.flink.core.fs.FileStatus;
import org.apache.flink.core.fs.FileSystem;
import org.apache.flink.core.fs.Path;

/** A file on one of Flink's file systems, with the length that it had when it was listed. */
public record DataFile(URI location, long length) implements Serializable {

  /**
   * Returns a file, or the files in and below a folder in order of their names. Files in a folder
   * that are empty, or start with a dot or an underscore, are markers and left out.
   *
   * @throws DataException if there is none
   */
  public static List<DataFile> list(URI location) {
    DataFile root = new DataFile(location, 0);
    List<DataFile> files = new ArrayList<>();
    try {
      Path path = new Path(location);
      FileSystem system = path.getFileSystem();
      FileStatus status = system.getFileStatus(path);
      if (!status.isDir()) {
        return List.of(new DataFile(location, status.getLen()));
      }
      addFolder(system, path, files);
    } catch (FileNotFoundException e) {
      throw new DataException("There is no file or folder " + root + ".", e);
    } catch (IOException e) {
      throw root.unreadable(e);
    }
    if (files.isEmpty()) {
      throw new DataException("The folder " + root + " has no data files.");
    }
    files.sort(Comparator.comparing(DataFile::location));
    return files;
  }

  private static void addFolder(FileSystem system, Path folder, List<DataFile> files)
      throws IOException {
    for (FileStatus entry : entries(system, folder)) {
      if (isMarker(entry.getPath().getName())) {
        continue;
      }
      if (entry.isDir()) {
        addFolder(system, entry.getPath(), files);
      } else if (entry.getLen() > 0) {
        files.add(new DataFile(entry.getPath().toUri(), entry.getLen()));
      }
    }
  }

  /** Returns whether a name in a folder stands for something other than data. */
  public static boolean isMarker(String name) {
    return name.startsWith(".") || name.startsWith("_");
  }

  private static FileStatus[] entries(FileSystem system, Path folder) throws IOException {
    try {
      return requireNonNull(system.listStatus(folder));
    } catch (FileNotFoundException | RuntimeException e) {
      throw new DataException(
          "Flink cannot list the folder "
              + folder.getPath()
              + ". It must be readable, and hold no broken link and no name with a colon or a"
              + " backslash.",
          e);
    }
  }

  /** Returns the last part of a location, which is what plans call it. */
  public static String nameOf(URI location) {
    return new Path(location.getPath()).getName();
  }

  public static long totalLength(List<DataFile> files) {
    return files.stream().mapToLong(DataFile::length).sum();
  }

  /** Returns at most so many of the files, evenly spaced. */
  public static List<DataFile> spread(List<DataFile> files, int most) {
    int count = Math.min(most, files.size());
    return IntStream.range(0, count).mapToObj(i -> files.get(i * files.size() / count)).toList();
  }

  public FSDataInputStream open() throws IOException {
    Path path = new Path(location);
    return path.getFileSystem().open(path);
  }

  /** Returns so many bytes from a position, or fewer at the end of the file. */
  public byte[] read(long position, int count) {
    try (FSDataInputStream input = open()) {
      input.seek(position);
      byte[] bytes = new byte[(int) Math.min(count, length - position)];
      if (input.readNBytes(bytes, 0, bytes.length) < bytes.length) {
        throw changed();
      }
      return bytes;
    } catch (IOException e) {
      throw unreadable(e);
    }
  }

  public DataException unreadable(IOException cause) {
    return new DataException("Cannot read " + this + ": " + cause.getMessage(), cause);
  }

  public DataException changed() {
    return new DataException(this + " changed while it was being read.");
  }

  /** Returns the path alone, because the rest of a location can hold a password. */
  @Override
  public String toString() {
    return location.getPath();
  }
}
