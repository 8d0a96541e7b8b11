/** What the readers of all file formats share: files, and matching columns by name. */
@NullMarked
package dev.typeframe.flink.internal.files;

import org.jspecify.annotations.NullMarked;
