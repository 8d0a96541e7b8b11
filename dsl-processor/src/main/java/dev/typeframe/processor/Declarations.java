package dev.typeframe.processor;

import com.squareup.javapoet.AnnotationSpec;
import com.squareup.javapoet.ClassName;
import com.squareup.javapoet.FieldSpec;
import com.squareup.javapoet.ParameterizedTypeName;
import com.squareup.javapoet.TypeName;
import com.squareup.javapoet.TypeSpec;
import javax.lang.model.element.Modifier;

/** What all generated classes have in common. */
final class Declarations {
  /** A record may be deprecated. Tools other than javac know "all". */
  private static final AnnotationSpec NO_WARNINGS =
      AnnotationSpec.builder(SuppressWarnings.class)
          .addMember("value", "{$S, $S, $S, $S}", "all", "deprecation", "removal", "serial")
          .build();

  private Declarations() {}

  static TypeSpec.Builder topLevel(ClassName name, boolean isPublic) {
    TypeSpec.Builder type =
        TypeSpec.classBuilder(name).addAnnotation(NO_WARNINGS).addModifiers(Modifier.FINAL);
    return isPublic ? type.addModifiers(Modifier.PUBLIC) : type;
  }

  static TypeSpec.Builder nested(ClassName name) {
    return TypeSpec.classBuilder(name)
        .addModifiers(Modifier.PUBLIC, Modifier.STATIC, Modifier.FINAL);
  }

  static FieldSpec.Builder column(TypeName leaf, String name, ComponentModel component) {
    return FieldSpec.builder(leaf, name, Modifier.PUBLIC, Modifier.FINAL)
        .addJavadoc("$L\n", component.description());
  }

  static ParameterizedTypeName generic(Class<?> type, TypeName... arguments) {
    return generic(ClassName.get(type), arguments);
  }

  static ParameterizedTypeName generic(ClassName type, TypeName... arguments) {
    return ParameterizedTypeName.get(type, arguments);
  }
}
