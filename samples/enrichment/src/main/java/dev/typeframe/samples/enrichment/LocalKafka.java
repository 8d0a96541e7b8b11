package dev.typeframe.samples.enrichment;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.ExecutionException;
import kafka.server.KafkaConfig;
import kafka.server.KafkaRaftServer;
import org.apache.flink.util.FileUtils;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.utils.Time;
import org.apache.kafka.metadata.storage.Formatter;
import org.apache.kafka.server.common.MetadataVersion;

/** A throw-away Kafka broker in this JVM, which listens on loopback only. */
public final class LocalKafka implements AutoCloseable {
  private static final String LOOPBACK = "127.0.0.1";

  private final Path folder = Files.createTempDirectory("kafka");
  private final String address = freeAddress();
  private final KafkaRaftServer server;

  /** Starts the broker. */
  public LocalKafka() throws Exception {
    Formatter storage =
        new Formatter().setPrintStream(new PrintStream(OutputStream.nullOutputStream()));
    storage
        .setClusterId(Uuid.randomUuid().toString())
        .setNodeId(1)
        .setControllerListenerName("CONTROLLER");
    storage.setReleaseVersion(MetadataVersion.LATEST_PRODUCTION);
    storage.addDirectory(folder.toString()).setMetadataLogDirectory(folder.toString()).run();
    server = new KafkaRaftServer(KafkaConfig.fromProps(settings(freeAddress())), Time.SYSTEM);
    server.startup();
  }

  private Properties settings(String controller) throws IOException {
    Properties settings = new Properties();
    try (InputStream fixed = LocalKafka.class.getResourceAsStream("broker.properties")) {
      settings.load(fixed);
    }
    settings.put("listeners", "PLAINTEXT://" + address + ",CONTROLLER://" + controller);
    settings.put("controller.quorum.voters", "1@" + controller);
    settings.put("log.dirs", folder.toString());
    return settings;
  }

  private static String freeAddress() throws IOException {
    try (ServerSocket probe = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      return LOOPBACK + ":" + probe.getLocalPort();
    }
  }

  /** Returns the broker's host and port. */
  public String address() {
    return address;
  }

  /** Creates a topic, and waits until the broker knows of it. */
  public void createTopic(String name, int partitions)
      throws ExecutionException, InterruptedException {
    try (Admin admin = Admin.create(Map.of("bootstrap.servers", address))) {
      admin.createTopics(List.of(new NewTopic(name, partitions, (short) 1))).all().get();
      while (!admin.listTopics().names().get().contains(name)) {
        Thread.sleep(10);
      }
    }
  }

  @Override
  public void close() {
    server.shutdown();
    server.awaitShutdown();
    FileUtils.deleteDirectoryQuietly(folder.toFile());
  }
}
