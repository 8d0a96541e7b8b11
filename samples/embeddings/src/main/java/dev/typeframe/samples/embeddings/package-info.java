/** Classifies text with an embedding model that runs inside the job. */
@NullMarked
package dev.typeframe.samples.embeddings;

import org.jspecify.annotations.NullMarked;
