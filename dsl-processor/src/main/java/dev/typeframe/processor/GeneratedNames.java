package dev.typeframe.processor;

import com.squareup.javapoet.ClassName;

/** The classes generated for a record, which follow from its name alone. */
record GeneratedNames(ClassName record) {
  ClassName frame() {
    return withSuffix("Frame");
  }

  ClassName columns() {
    return withSuffix("Columns");
  }

  ClassName nullableColumns() {
    return columns().nestedClass("OrNull");
  }

  ClassName schema() {
    return withSuffix("FrameSchema");
  }

  private ClassName withSuffix(String suffix) {
    return ClassName.get(record.packageName(), record.simpleName() + suffix);
  }
}
