/**
 * What all models share, from {@link dev.typeframe.flink.internal.model.ModelCallee} on, and the
 * calls to LangChain4j.
 */
@NullMarked
package dev.typeframe.flink.internal.model;

import org.jspecify.annotations.NullMarked;
