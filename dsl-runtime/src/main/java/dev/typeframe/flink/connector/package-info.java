/**
 * Says where a frame's rows come from or go to, outside files. Start from {@link
 * dev.typeframe.flink.connector.KafkaCluster}, {@link dev.typeframe.flink.connector.Database},
 * {@link dev.typeframe.flink.connector.Connector} or {@link
 * dev.typeframe.flink.connector.Catalogs}.
 */
@NullMarked
package dev.typeframe.flink.connector;

import org.jspecify.annotations.NullMarked;
