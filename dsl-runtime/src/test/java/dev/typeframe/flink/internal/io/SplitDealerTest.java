package dev.typeframe.flink.internal.io;

import static com.google.common.truth.Truth.assertThat;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.flink.api.connector.source.ReaderInfo;
import org.apache.flink.api.connector.source.SplitEnumeratorContext;
import org.junit.jupiter.api.Test;

class SplitDealerTest {
  private final List<String> messages = new ArrayList<>();

  @Test
  void aTaskThatIsReadingGetsNoMessageWhoseLossCouldHideItsFailure() {
    SplitDealer dealer = new SplitDealer(oneTask(), List.of(new SplitPosition(0, 0)));

    dealer.handleSplitRequest(0, null);
    assertThat(messages).containsExactly("assignSplits");

    dealer.handleSplitRequest(0, null);
    assertThat(messages).containsExactly("assignSplits", "signalNoMoreSplits");
  }

  @SuppressWarnings("unchecked") // The proxy serves any type of split.
  private SplitEnumeratorContext<SplitPosition> oneTask() {
    InvocationHandler answers =
        (proxy, method, arguments) ->
            switch (method.getName()) {
              case "registeredReaders" -> Map.of(0, new ReaderInfo(0, "here"));
              case "currentParallelism" -> 1;
              default -> messages.add(method.getName());
            };
    return (SplitEnumeratorContext<SplitPosition>)
        Proxy.newProxyInstance(
            getClass().getClassLoader(), new Class<?>[] {SplitEnumeratorContext.class}, answers);
  }
}
