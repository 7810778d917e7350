package org.lexstream.distributional.neighbors;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.ByteBuffer;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.lexstream.distributional.contexts.TestSentences;
import org.lexstream.distributional.weighting.Profile;
import org.lexstream.ranking.InMemoryLexicon;
import org.lexstream.ranking.MethodConfig;
import org.lexstream.ranking.Preset;
import org.lexstream.text.Word;

class NeighborIndexTest {
    private static final MethodConfig CONFIG = InMemoryLexicon.createConfig(Preset.DEFAULT, "en", 2);

    private final InMemoryLexicon lexicon =
            new InMemoryLexicon(CONFIG).addSentences(TestSentences.generateSentences(1, 600));

    private static Map<Word, ByteBuffer> searchAll(NeighborIndex index) {
        NeighborSearcher searcher = new NeighborSearcher(CONFIG.search());
        try (IndexReader reader = index.openReader()) {
            return reader.getWords().stream()
                    .collect(Collectors.toMap(
                            IndexedWord::getWord,
                            word -> ByteBuffer.wrap(
                                    searcher.search(reader, word, _ -> true).encode())));
        }
    }

    @Test
    void searchIsIndependentOfReplacementsAndCompaction() {
        NeighborIndex index = lexicon.buildIndex();
        Map<Word, ByteBuffer> expected = searchAll(index);
        assertThat(expected).hasSizeGreaterThan(50);

        List<Profile> profiles = List.copyOf(lexicon.buildProfiles().values());
        Random random = new Random(1);
        for (int i = 0; i < 500; i++) {
            index.put(profiles.get(random.nextInt(profiles.size())));
        }
        assertThat(searchAll(index)).isEqualTo(expected);
    }

    @Test
    void searchIsUnchangedAfterTheContextsOfRemovedWordsAreFreed() {
        NeighborIndex index = new NeighborIndex(CONFIG.counting().language());
        List<String> otherSentences = TestSentences.generateSentences(2, 300).stream()
                .map(sentence -> sentence.replaceAll("noun|verb|adj", "other$0"))
                .toList();
        Collection<Profile> others = new InMemoryLexicon(CONFIG)
                .addSentences(otherSentences)
                .buildProfiles()
                .values();
        others.forEach(index::put);
        lexicon.buildProfiles().values().forEach(index::put);

        others.forEach(profile -> index.remove(profile.word().computeId()));
        index.compact();

        assertThat(searchAll(index)).isEqualTo(searchAll(lexicon.buildIndex()));
    }

    @Test
    void closedReaderRejectsAccessAndReleasesTheLock() {
        NeighborIndex index = lexicon.buildIndex();
        long id = InMemoryLexicon.createNoun("nounaa").computeId();
        IndexReader closed = index.openReader();
        assertThat(closed.findWord(id)).isNotNull();
        closed.close();

        assertThatThrownBy(() -> closed.findWord(id)).isInstanceOf(IllegalStateException.class);
        index.remove(id);
        try (IndexReader reader = index.openReader()) {
            assertThat(reader.findWord(id)).isNull();
        }
    }
}
