package dev.typeframe.flink.internal.kafka;

import dev.typeframe.error.PlanException;
import dev.typeframe.flink.internal.stream.EventTimes;
import dev.typeframe.internal.value.Chunk;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.ExecutionException;
import java.util.regex.Pattern;
import org.apache.flink.connector.kafka.source.split.KafkaPartitionSplit;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.ListOffsetsOptions;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.common.IsolationLevel;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/**
 * Which records of a cluster are read.
 *
 * @param topics their names; none if there is a pattern
 * @param end null for a stream that has none
 */
public record Subscription(
    Brokers brokers,
    List<String> topics,
    @Nullable Pattern pattern,
    @Nullable String group,
    Position start,
    @Nullable Position end) {

  /**
   * Returns the partitions that there are now.
   *
   * @throws PlanException if a topic does not exist
   */
  List<TopicPartition> partitions(Admin admin) throws ExecutionException, InterruptedException {
    List<String> known = Brokers.topics(admin);
    List<String> names =
        pattern == null ? topics : known.stream().filter(pattern.asMatchPredicate()).toList();
    for (String name : names.isEmpty() && end != null ? List.of(describe()) : names) {
      if (!known.contains(name)) {
        throw brokers.noSuchTopic(name, known);
      }
    }
    return admin.describeTopics(names).allTopicNames().get().values().stream()
        .flatMap(
            topic ->
                topic.partitions().stream()
                    .map(each -> new TopicPartition(topic.name(), each.partition())))
        .toList();
  }

  /**
   * Returns the offsets that a position stands for now. Partitions that it does not name are at the
   * given mark.
   */
  Map<TopicPartition, Long> offsets(
      Position position, Position.Mark otherwise, List<TopicPartition> partitions, Admin admin)
      throws ExecutionException, InterruptedException {
    if (position instanceof Position.Offsets given) {
      Map<TopicPartition, Long> offsets = offsets(otherwise, otherwise, partitions, admin);
      offsets.putAll(checked(given, partitions, admin));
      return offsets;
    }
    if (position instanceof Position.Time at) {
      Map<TopicPartition, Long> offsets = list(OffsetSpec.latest(), partitions, admin);
      long millis = Math.max(0, EventTimes.millis(at.time().plusNanos(999_999)));
      list(OffsetSpec.forTimestamp(millis), partitions, admin)
          .forEach(
              (partition, found) ->
                  offsets.merge(partition, found, (latest, at0) -> found < 0 ? latest : found));
      return offsets;
    }
    return switch ((Position.Mark) position) {
      case LATEST -> list(OffsetSpec.latest(), partitions, admin);
      case EARLIEST -> each(partitions, KafkaPartitionSplit.EARLIEST_OFFSET);
      case COMMITTED -> each(partitions, KafkaPartitionSplit.COMMITTED_OFFSET);
    };
  }

  /** Kafka would answer an offset that it does not have by starting over, or by waiting for it. */
  private Map<TopicPartition, Long> checked(
      Position.Offsets given, List<TopicPartition> partitions, Admin admin)
      throws ExecutionException, InterruptedException {
    Map<TopicPartition, Long> earliest = list(OffsetSpec.earliest(), partitions, admin);
    Map<TopicPartition, Long> latest = list(OffsetSpec.latest(), partitions, admin);
    Map<TopicPartition, Long> offsets = new HashMap<>();
    given
        .offsets()
        .forEach(
            (topic, each) ->
                each.forEach(
                    (number, offset) -> offsets.put(new TopicPartition(topic, number), offset)));
    offsets.forEach(
        (partition, offset) -> {
          String place =
              "partition %d of topic '%s'".formatted(partition.partition(), partition.topic());
          Long first = earliest.get(partition);
          Long last = latest.get(partition);
          if (first == null || last == null) {
            throw new PlanException("An offset is given for " + place + ", which is not read.");
          }
          if (offset < first || offset > last) {
            throw new PlanException(
                "Offset %d is outside %s, which runs from %d to %d."
                    .formatted(offset, place, first, last));
          }
        });
    return offsets;
  }

  private static <T> Map<TopicPartition, T> each(List<TopicPartition> partitions, T value) {
    Map<TopicPartition, T> all = new HashMap<>();
    partitions.forEach(partition -> all.put(partition, value));
    return all;
  }

  private Map<TopicPartition, Long> list(
      OffsetSpec wanted, List<TopicPartition> partitions, Admin admin)
      throws ExecutionException, InterruptedException {
    String level = properties().getProperty(ConsumerConfig.ISOLATION_LEVEL_CONFIG);
    var options = new ListOffsetsOptions(IsolationLevel.valueOf(level.toUpperCase(Locale.ROOT)));
    Map<TopicPartition, Long> offsets = new HashMap<>();
    admin
        .listOffsets(each(partitions, wanted), options)
        .all()
        .get()
        .forEach((partition, found) -> offsets.put(partition, found.offset()));
    return offsets;
  }

  /** Returns the properties of the consumers. */
  Properties properties() {
    Properties properties =
        brokers.propertiesOver(
            Map.of(
                ConsumerConfig.ISOLATION_LEVEL_CONFIG, "read_committed",
                ConsumerConfig.MAX_POLL_RECORDS_CONFIG, String.valueOf(Chunk.ROWS),
                ConsumerConfig.ALLOW_AUTO_CREATE_TOPICS_CONFIG, "false"));
    if (group != null) {
      properties.put(ConsumerConfig.GROUP_ID_CONFIG, group);
    }
    return properties;
  }

  String describe() {
    return pattern == null ? String.join(", ", topics) : pattern.pattern();
  }
}
