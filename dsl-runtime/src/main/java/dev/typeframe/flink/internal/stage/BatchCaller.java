package dev.typeframe.flink.internal.stage;

import dev.typeframe.internal.user.RowCall;
import dev.typeframe.internal.value.Chunk;
import dev.typeframe.internal.value.Vector;
import dev.typeframe.types.RowType;
import java.util.Arrays;

/** Hands whole chunks to a function, and puts the vectors that it gives beside their own. */
final class BatchCaller implements ChunkSink {
  private final RowCall call;
  private final int[] positions;
  private final ChunkSink next;

  BatchCaller(RowType input, Step.Invoke step, ChunkSink next) {
    this.call = step.call();
    this.positions = input.positions(step.arguments());
    this.next = next;
  }

  @Override
  public void accept(Chunk chunk) {
    Chunk arguments = chunk.select(positions);
    Chunk results = new Chunk(new Vector[call.writer().columns().size()], chunk.size);
    call.store(call.invoke(arguments), arguments, results);
    Vector[] all = Arrays.copyOf(chunk.vectors, chunk.vectors.length + results.vectors.length);
    System.arraycopy(results.vectors, 0, all, chunk.vectors.length, results.vectors.length);
    next.accept(new Chunk(all, chunk.size));
  }

  @Override
  public void drain() {
    next.drain();
  }

  @Override
  public void finish() {
    next.finish();
  }
}
