/**
 * Reads JSON with Jackson's parser: files through {@link JsonFormat}, messages through {@link
 * JsonDecoder}.
 */
@NullMarked
package dev.typeframe.flink.internal.json;

import org.jspecify.annotations.NullMarked;
