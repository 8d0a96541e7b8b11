/**
 * The annotation processor. {@link dev.typeframe.processor.SchemaProcessor} reads each schema
 * record into a model, then writes source from the model alone.
 */
@NullMarked
package dev.typeframe.processor;

import org.jspecify.annotations.NullMarked;
