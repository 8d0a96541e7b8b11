package dev.typeframe.usage.pipelines;

import static com.google.common.truth.Truth.assertThat;
import static dev.typeframe.Functions.count;
import static dev.typeframe.Functions.keys;

import dev.typeframe.Schema;
import dev.typeframe.usage.Sessions;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

/** For each word of some titles, the other words that it keeps appearing with. */
class RelatedWordsTest {
  @Schema
  record Post(int id, String title, @Nullable Instant deletedAt) {}

  @Schema
  record Mention(int post, String word) {}

  @Schema
  record Pairing(String word, String other, long posts) {}

  @Schema
  record Related(String word, List<String> others, String closest) {}

  @Test
  void findsRelatedWords() {
    PostFrame posts =
        Sessions.local()
            .fromRecords(
                PostFrame.SCHEMA,
                List.of(
                    new Post(1, "Rye bread and rye beer", null),
                    new Post(2, "The rye bread, with beer!", null),
                    new Post(3, "Bread of rye", null),
                    new Post(4, "Beer and jam", null),
                    new Post(5, "Jam, beer", Instant.EPOCH)));

    MentionFrame mentions =
        posts
            .filter(p -> p.deletedAt.isNull())
            .explodeNonEmpty(p -> p.title.lower().extractAll("[a-z]+", 0))
            .filter((p, word) -> word.in("and", "the", "with", "of").not())
            .select((p, word) -> MentionFrame.row().post(p.id).word(word))
            .distinct();
    List<Related> related =
        mentions
            .join(mentions, (a, b) -> a.post.eq(b.post).and(a.word.ne(b.word)))
            .groupBy((a, b) -> keys(a.word, b.word))
            .agg(
                (pair, a, b) ->
                    PairingFrame.row().word(pair.first).other(pair.second).posts(count()))
            .filter(p -> p.posts.ge(2))
            .groupBy(p -> p.word)
            .agg(
                (word, p) ->
                    RelatedFrame.row()
                        .word(word)
                        .others(p.other.collect().sorted())
                        .closest(p.other.maxBy(p.posts)))
            .sort(r -> r.word)
            .offset(1)
            .collect();

    assertThat(related)
        .containsExactly(
            new Related("bread", List.of("beer", "rye"), "rye"),
            new Related("rye", List.of("beer", "bread"), "bread"))
        .inOrder();
  }
}
