package dev.typeframe.usage.writing;

import java.io.IOException;
import java.net.URI;
import org.apache.flink.core.fs.FileSystem;
import org.apache.flink.core.fs.FileSystemFactory;
import org.apache.flink.core.fs.Path;
import org.apache.flink.core.fs.local.LocalFileSystem;
import org.apache.flink.core.fs.local.LocalRecoverableWriter;

/**
 * The local disk as the file system {@code mirror}. Like HDFS, it renames neither over a file nor
 * into a missing folder. It cannot commit on checkpoints, and never moves a file named "stuck".
 */
public final class MirrorFileSystem extends LocalFileSystem implements FileSystemFactory {
  public static URI of(java.nio.file.Path path) {
    return URI.create("mirror:" + path.toUri().getRawPath());
  }

  @Override
  public String getScheme() {
    return "mirror";
  }

  @Override
  public FileSystem create(URI location) {
    return this;
  }

  @Override
  public URI getUri() {
    return URI.create("mirror:///");
  }

  @Override
  public boolean rename(Path from, Path to) throws IOException {
    return !from.getName().startsWith("stuck")
        && !exists(to)
        && exists(to.getParent())
        && super.rename(from, to);
  }

  @Override
  public LocalRecoverableWriter createRecoverableWriter() {
    throw new UnsupportedOperationException();
  }
}
