package dev.typeframe.processor;

import com.squareup.javapoet.ClassName;
import java.util.List;
import java.util.stream.Stream;

/**
 * A valid schema record.
 *
 * @param isPublic whether other packages can name it
 * @param doc its Javadoc up to the first tag; empty if it has none
 */
record RecordModel(ClassName type, boolean isPublic, String doc, List<ComponentModel> components) {

  /** Returns the types of the components, and all types that lists and maps among them hold. */
  Stream<ValueType> valueTypes() {
    return components.stream().flatMap(component -> component.type().flatten());
  }
}
