package dev.typeframe.usage.models;

import static com.google.common.truth.Truth.assertThat;
import static dev.typeframe.usage.models.ModelServer.JSON;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.apache.flink.configuration.ConfigOption;
import org.apache.flink.configuration.ConfigOptions;
import org.apache.flink.table.api.DataTypes;
import org.apache.flink.table.data.GenericArrayData;
import org.apache.flink.table.data.GenericRowData;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.data.StringData;
import org.apache.flink.table.factories.FactoryUtil;
import org.apache.flink.table.factories.ModelProviderFactory;
import org.apache.flink.table.functions.AsyncPredictFunction;
import org.apache.flink.table.functions.FunctionContext;
import org.apache.flink.table.ml.AsyncPredictRuntimeProvider;
import org.apache.flink.table.ml.ModelProvider;

/** A Flink model provider with the identifier, main options and schemas of flink-model-openai. */
public final class OpenAiStandIn implements ModelProviderFactory {
  @Override
  public String factoryIdentifier() {
    return "openai";
  }

  @Override
  public Set<ConfigOption<?>> requiredOptions() {
    return Set.of(option("endpoint"), option("api-key"), option("model"));
  }

  @Override
  public Set<ConfigOption<?>> optionalOptions() {
    return Set.of(option("system-prompt"), option("temperature"));
  }

  private static ConfigOption<String> option(String key) {
    return ConfigOptions.key(key).stringType().noDefaultValue();
  }

  @Override
  public ModelProvider createModelProvider(Context context) {
    FactoryUtil.createModelProviderFactoryHelper(this, context).validate();
    var model = context.getCatalogModel();
    Client client = new Client(new HashMap<>(model.getOptions()));
    assertThat(model.getResolvedInputSchema().getColumnDataTypes().get(0).getLogicalType())
        .isEqualTo(DataTypes.STRING().getLogicalType());
    assertThat(model.getResolvedOutputSchema().getColumnDataTypes().get(0).getLogicalType())
        .isEqualTo(
            (client.embeds() ? DataTypes.ARRAY(DataTypes.FLOAT()) : DataTypes.STRING())
                .getLogicalType());
    return new AsyncPredictRuntimeProvider() {
      @Override
      public AsyncPredictFunction createAsyncPredictFunction(ModelProvider.Context unused) {
        return client;
      }

      @Override
      public ModelProvider copy() {
        return this;
      }
    };
  }

  static final class HttpError extends RuntimeException {
    private final int status;

    HttpError(int status, String body) {
      super(status + ": " + body);
      this.status = status;
    }

    public int statusCode() {
      return status;
    }
  }

  private static final class Client extends AsyncPredictFunction {
    private final Map<String, String> options;
    private transient HttpClient http;

    Client(Map<String, String> options) {
      this.options = options;
    }

    boolean embeds() {
      return options.get("endpoint").endsWith("/embeddings");
    }

    @Override
    public void open(FunctionContext context) {
      http = HttpClient.newHttpClient();
    }

    @Override
    public CompletableFuture<Collection<RowData>> asyncPredict(RowData input) {
      String text = input.getString(0).toString();
      var body = JSON.createObjectNode().put("model", options.get("model"));
      if (embeds()) {
        body.putArray("input").add(text);
      } else {
        var messages = body.put("temperature", options.get("temperature")).putArray("messages");
        messages.addObject().put("role", "system").put("content", options.get("system-prompt"));
        messages.addObject().put("role", "user").put("content", text);
      }
      return http.sendAsync(
              HttpRequest.newBuilder(URI.create(options.get("endpoint")))
                  .header("Authorization", "Bearer " + options.get("api-key"))
                  .POST(HttpRequest.BodyPublishers.ofString(body.toString()))
                  .build(),
              HttpResponse.BodyHandlers.ofString())
          .thenApply(response -> List.of(GenericRowData.of(valueOf(response))));
    }

    private Object valueOf(HttpResponse<String> response) {
      if (response.statusCode() != 200) {
        throw new HttpError(response.statusCode(), response.body());
      }
      try {
        JsonNode reply = JSON.readTree(response.body());
        return embeds()
            ? new GenericArrayData(JSON.treeToValue(reply.at("/data/0/embedding"), float[].class))
            : StringData.fromString(reply.at("/choices/0/message/content").asText());
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }
}
