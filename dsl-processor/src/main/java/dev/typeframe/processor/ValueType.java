package dev.typeframe.processor;

import com.squareup.javapoet.ClassName;
import com.squareup.javapoet.ParameterizedTypeName;
import com.squareup.javapoet.TypeName;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The type of a component, or of what a list or map holds. */
sealed interface ValueType {
  boolean nullable();

  /** The Java type, boxed and without annotations. */
  TypeName boxed();

  /** The types that this one holds directly, other than a nested record's components. */
  default List<ValueType> parts() {
    return List.of();
  }

  /** Returns this type and all that it holds. */
  default Stream<ValueType> flatten() {
    return Stream.concat(Stream.of(this), parts().stream().flatMap(ValueType::flatten));
  }

  record OfScalar(Scalar scalar, boolean primitive, boolean nullable) implements ValueType {
    @Override
    public TypeName boxed() {
      return scalar.boxed();
    }
  }

  record OfDecimal(int precision, int scale, boolean nullable) implements ValueType {
    @Override
    public TypeName boxed() {
      return ClassName.get(BigDecimal.class);
    }
  }

  record OfEnum(ClassName boxed, boolean nullable) implements ValueType {}

  record OfRecord(ClassName boxed, boolean nullable) implements ValueType {}

  record OfList(ValueType element, boolean nullable) implements ValueType {
    @Override
    public TypeName boxed() {
      return ParameterizedTypeName.get(ClassName.get(List.class), element.boxed());
    }

    @Override
    public List<ValueType> parts() {
      return List.of(element);
    }
  }

  record OfMap(ValueType key, ValueType value, boolean nullable) implements ValueType {
    @Override
    public TypeName boxed() {
      return ParameterizedTypeName.get(ClassName.get(Map.class), key.boxed(), value.boxed());
    }

    @Override
    public List<ValueType> parts() {
      return List.of(key, value);
    }
  }
}
