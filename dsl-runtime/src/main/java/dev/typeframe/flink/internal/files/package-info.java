/** What the readers of all file formats share: finding files, and matching columns by name. */
@NullMarked
package dev.typeframe.flink.internal.files;

import org.jspecify.annotations.NullMarked;
