/**
 * Reads and writes JSON in Kafka, through Flink's connector. Start from {@link
 * dev.typeframe.flink.internal.kafka.TopicSource} and {@link
 * dev.typeframe.flink.internal.kafka.TopicSink}.
 */
@NullMarked
package dev.typeframe.flink.internal.kafka;

import org.jspecify.annotations.NullMarked;
