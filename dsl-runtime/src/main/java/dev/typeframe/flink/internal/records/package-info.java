/** Schema records as Flink records: their type, their bytes, and how those change over time. */
@NullMarked
package dev.typeframe.flink.internal.records;

import org.jspecify.annotations.NullMarked;
