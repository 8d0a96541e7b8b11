package dev.typeframe.flink.internal.model;

import static java.util.Objects.requireNonNull;

import dev.langchain4j.model.embedding.EmbeddingModel;
import dev.typeframe.error.PlanException;
import dev.typeframe.internal.engine.ModelRequest;
import dev.typeframe.internal.message.Suggestions;
import dev.typeframe.internal.value.ExternalValues;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Asks a LangChain4j embedding model. */
public final class EmbeddingCallee extends LangChain4jCallee {
  private static final long serialVersionUID = 1L;

  private final Supplier<? extends EmbeddingModel> factory;

  /** The factory is serializable. */
  public EmbeddingCallee(ModelRequest request, Supplier<? extends EmbeddingModel> factory) {
    super(request);
    this.factory = factory;
    conversation.requireEmbedding();
    if (!request.options().isEmpty()) {
      throw new PlanException(
          "The %s takes no options, but got %s; set them where its factory builds it."
              .formatted(request, Suggestions.list(List.copyOf(request.options().keySet()))));
    }
  }

  @Override
  Function<String, @Nullable Object> connect() {
    EmbeddingModel model = requireNonNull(factory.get(), "the factory returned null");
    return prompt -> model.embed(prompt).content().vectorAsList();
  }

  @Override
  protected Object fit(Object reply) {
    return requireNonNull(ExternalValues.toInternal(reply, request.reply(), "the embedding"));
  }
}
