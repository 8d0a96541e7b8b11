package dev.typeframe.flink.internal.kafka;

import static java.util.Objects.requireNonNull;

import dev.typeframe.flink.internal.host.PrivateFields;
import dev.typeframe.flink.internal.stream.PartitionTimes;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import org.apache.flink.api.connector.source.SourceReaderContext;
import org.apache.flink.connector.base.source.reader.RecordsWithSplitIds;
import org.apache.flink.connector.kafka.source.metrics.KafkaSourceReaderMetrics;
import org.apache.flink.connector.kafka.source.reader.KafkaPartitionSplitReader;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.WakeupException;

/** Numbers one reader's partitions, and knows which have records that it has yet to fetch. */
final class Origins {
  private final int reader;
  private final Map<TopicPartition, Long> numbers = new HashMap<>();

  /** Set by the thread that fetches. */
  private volatile List<TopicPartition> behind = List.of();

  Origins(int reader) {
    this.reader = reader;
  }

  void add(TopicPartition partition) {
    numbers.putIfAbsent(partition, (long) numbers.size());
  }

  /** Returns the value of {@link PartitionTimes#ORIGIN} for a partition's rows. */
  List<Long> of(TopicPartition partition) {
    return PartitionTimes.origin(
        reader, numbers.size(), number(partition), behind.stream().map(this::number).toList());
  }

  private long number(TopicPartition partition) {
    return requireNonNull(numbers.get(partition));
  }

  /** Returns Flink's way to fetch records, which here also reports who is behind. */
  @SuppressWarnings("try") // Flink declares what close throws.
  KafkaPartitionSplitReader fetcher(
      Properties properties, SourceReaderContext context, KafkaSourceReaderMetrics metrics) {
    return new KafkaPartitionSplitReader(properties, context, metrics) {
      private final KafkaConsumer<?, ?> client =
          (KafkaConsumer<?, ?>)
              PrivateFields.read(KafkaPartitionSplitReader.class, "consumer", this);

      @Override
      public RecordsWithSplitIds<ConsumerRecord<byte[], byte[]>> fetch() throws IOException {
        var records = super.fetch();
        try {
          behind =
              client.assignment().stream()
                  .filter(each -> client.currentLag(each).orElse(1) > 0)
                  .toList();
        } catch (WakeupException e) {
          // Flink wants this call to return, and the next one will look again.
        }
        return records;
      }
    };
  }
}
