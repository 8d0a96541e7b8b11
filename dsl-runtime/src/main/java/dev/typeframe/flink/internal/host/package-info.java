/** Where jobs run, and how their results and failures get back. Start from {@code Host}. */
@NullMarked
package dev.typeframe.flink.internal.host;

import org.jspecify.annotations.NullMarked;
