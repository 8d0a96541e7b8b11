package dev.typeframe.processor;

import static dev.typeframe.processor.Declarations.generic;

import com.squareup.javapoet.ClassName;
import com.squareup.javapoet.FieldSpec;
import com.squareup.javapoet.MethodSpec;
import com.squareup.javapoet.TypeSpec;
import dev.typeframe.RecordSchema;
import dev.typeframe.expr.Joined;
import dev.typeframe.internal.frame.Relation;
import dev.typeframe.typed.Frame;
import javax.lang.model.element.Modifier;

/** Writes {@code OrderFrame}. */
final class FrameClass {
  private FrameClass() {}

  static TypeSpec.Builder of(RecordModel model, MemberNames members) {
    GeneratedNames names = new GeneratedNames(model.type());
    ClassName joined = ClassName.get(Joined.class);
    TypeSpec.Builder type =
        Declarations.topLevel(names.frame(), model.isPublic())
            .addJavadoc("A frame of {@link $T} rows.\n", model.type())
            .superclass(
                generic(
                    Frame.class,
                    model.type(),
                    names.frame(),
                    generic(names.columns(), model.type()),
                    generic(names.columns(), joined),
                    generic(names.nullableColumns(), joined),
                    generic(names.nullableColumns(), model.type())))
            .addField(
                FieldSpec.builder(
                        generic(RecordSchema.class, model.type(), names.frame()), "SCHEMA")
                    .addJavadoc("Tells a reader, or {@code as}, to give this frame.\n")
                    .addModifiers(Modifier.PUBLIC, Modifier.STATIC, Modifier.FINAL)
                    .initializer("$T.INSTANCE", names.schema())
                    .build())
            .addMethod(
                MethodSpec.constructorBuilder()
                    .addParameter(Relation.class, "relation")
                    .addCode("super($T.INSTANCE, relation);\n", names.schema())
                    .build());
    if (!model.doc().isEmpty()) {
      type.addJavadoc("\n<p>$L\n", model.doc());
    }
    for (ComponentModel component : model.components()) {
      String field = members.field(component);
      type.addField(
          Declarations.column(Leaves.of(component, false, model.type()), field, component)
              .initializer("columns().$L", field)
              .build());
    }
    new RowBuilder(model, members).addTo(type);
    return type;
  }
}
