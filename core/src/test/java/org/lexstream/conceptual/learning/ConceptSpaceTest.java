package org.lexstream.conceptual.learning;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.lexstream.conceptual.vectors.ConceptInventory;
import org.lexstream.conceptual.vectors.ConceptVector;
import org.lexstream.dictionary.DictionarySense;
import org.lexstream.text.Word;
import org.lexstream.text.WordClass;

class ConceptSpaceTest {
    private static final ConceptInventory ENGLISH = ConceptInventory.loadBuiltIn("en");

    private final ConceptSpace space = ConceptSpace.ofKernel(ENGLISH, true);

    private static Word createNoun(String lemma) {
        return new Word(lemma, WordClass.NOUN);
    }

    private Set<Word> defineNoun(String lemma, String gloss) {
        return space.applyChanges(Map.of(lemma, DictionarySense.of(createNoun(lemma), gloss)));
    }

    private static String getMainConceptId(ConceptVector vector) {
        return ENGLISH.hierarchy()
                .getId(vector.streamConceptsByWeight().findFirst().orElseThrow());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            en | having courage                  | COURAGE
            en | not courageous                  | COWARDICE
            en | without courage                 | COWARDICE
            en | a lack of courage               | COWARDICE
            en | not a fish but cowards; cowards | COWARDICE
            fr | Qui existe.                     | EXISTENCE
            fr | Qui n’existe pas.               | NONEXISTENCE
            fr | Manque de courage.              | COWARDICE
            """)
    void negatedTermContributesOppositeVector(String language, String gloss, String concept) {
        ConceptSpace languageSpace = ConceptSpace.ofKernel(ConceptInventory.loadBuiltIn(language), true);
        languageSpace.applyChanges(Map.of("1", DictionarySense.of(createNoun("florp"), gloss)));

        assertThat(getMainConceptId(
                        languageSpace.findHeadword(createNoun("florp")).vector()))
                .isEqualTo(concept);
    }

    @Test
    void listedAntonymContributesOppositeVector() {
        space.applyChanges(Map.of(
                "1", new DictionarySense(createNoun("florp"), 1, "", List.of(), List.of("War"), List.of(), List.of())));

        assertThat(getMainConceptId(space.findHeadword(createNoun("florp")).vector()))
                .isEqualTo("PEACE");
    }

    @Test
    void changePropagatesOnlyToDependentWords() {
        defineNoun("blick", "a group of florps");
        defineNoun("wug", "a bird");

        assertThat(defineNoun("florp", "a fish")).containsExactlyInAnyOrder(createNoun("florp"), createNoun("blick"));
        assertThat(defineNoun("florp", "a fish")).isEmpty();
        assertThat(defineNoun("bird", "a machine")).containsExactly(createNoun("bird"));
        assertThat(space.applyChanges(Collections.singletonMap("florp", null)))
                .containsExactlyInAnyOrder(createNoun("florp"), createNoun("blick"));
        assertThat(space.findHeadword(createNoun("florp"))).isNull();
    }

    @Test
    void contextSelectsSense() {
        space.applyChanges(Map.of(
                "1",
                DictionarySense.of(createNoun("florp"), "a fish"),
                "2",
                new DictionarySense(createNoun("florp"), 2, "money", List.of(), List.of(), List.of(), List.of())));
        Headword florp = space.findHeadword(createNoun("florp"));

        assertThat(getMainConceptId(florp.vector())).isEqualTo("FISH");
        assertThat(getMainConceptId(florp.contextualizeStrongly(
                        space.findHeadword(createNoun("cash")).vector(), ENGLISH.hierarchy(), 0)))
                .isEqualTo("MONEY");
    }

    @Test
    void undefinedWordDerivesVectorFromNeighbors() {
        List<ConceptSpace.WeightedNeighbor> neighbors = List.of(
                new ConceptSpace.WeightedNeighbor(createNoun("florp"), 0.9f),
                new ConceptSpace.WeightedNeighbor(createNoun("virus"), 0.5f),
                new ConceptSpace.WeightedNeighbor(createNoun("bird"), 0.2f));

        assertThat(getMainConceptId(space.deriveFromNeighbors(neighbors))).isEqualTo("VIRUS");
    }

    @Test
    void incrementalLearningIsBitIdenticalToBatchLearning() {
        Random random = new Random(4);
        List<String> lemmas = new ArrayList<>(List.of("war", "heat", "bird", "life", "money"));
        Stream.iterate('a', c -> c <= 'z', c -> (char) (c + 1)).forEach(c -> lemmas.add("wug" + c));
        List<Word> words = lemmas.stream()
                .flatMap(lemma -> Stream.of(createNoun(lemma), new Word(lemma, WordClass.VERB)))
                .toList();
        Map<String, DictionarySense> currentSenses = new HashMap<>();
        for (int step = 0; step < 200; step++) {
            Map<String, DictionarySense> batch = new HashMap<>();
            for (int i = random.nextInt(4); i >= 0; i--) {
                batch.put("id" + random.nextInt(60), random.nextInt(3) == 0 ? null : createRandomSense(random, words));
            }
            List<Headword> before = words.stream().map(space::findHeadword).toList();

            List<Set<Word>> synonymsBefore = words.stream()
                    .map(word -> Set.copyOf(space.findListedSynonyms(word)))
                    .toList();

            Set<Word> changed = space.applyChanges(batch);

            currentSenses.putAll(batch);
            ConceptSpace batchSpace = ConceptSpace.ofKernel(ENGLISH, true);
            batchSpace.applyChanges(currentSenses);
            for (int i = 0; i < words.size(); i++) {
                Word word = words.get(i);
                assertThat(space.findHeadword(word)).isEqualTo(batchSpace.findHeadword(word));
                Set<Word> synonyms = Set.copyOf(space.findListedSynonyms(word));
                assertThat(synonyms).isEqualTo(Set.copyOf(batchSpace.findListedSynonyms(word)));
                assertThat(changed.contains(word))
                        .isEqualTo(!Objects.equals(before.get(i), space.findHeadword(word))
                                || !synonyms.equals(synonymsBefore.get(i)));
            }
        }
    }

    private static DictionarySense createRandomSense(Random random, List<Word> words) {
        List<String> sampledLemmas = random.ints(5, 0, words.size())
                .mapToObj(i -> words.get(i).lemma())
                .toList();
        String gloss = sampledLemmas.subList(0, random.nextInt(4)).stream()
                .map(lemma -> (random.nextInt(5) == 0 ? "not " : "") + lemma + (random.nextBoolean() ? "s" : ""))
                .collect(Collectors.joining("; "));
        return new DictionarySense(
                words.get(random.nextInt(words.size())),
                1 + random.nextInt(2),
                gloss,
                sampledLemmas.subList(3, 3 + random.nextInt(2)),
                sampledLemmas.subList(4, 4 + random.nextInt(2)),
                List.of(),
                List.of());
    }

    @Test
    void cacheIsReusedOnlyIfChecksumAndKeyMatch(@TempDir Path directory) throws IOException {
        space.applyChanges(Map.of(
                "1",
                new DictionarySense(createNoun("café"), 1, "war", List.of("x"), List.of("y"), List.of(), List.of())));
        List<Headword> words = List.of(space.findHeadword(createNoun("café")), space.findHeadword(createNoun("war")));
        Path file = directory.resolve("cache");
        BaseLexiconCache.loadOrLearn(file, "inputs", () -> words);

        HeadwordTable mapped = BaseLexiconCache.loadOrLearn(file, "inputs", List::of);
        assertThat(BaseLexiconCache.loadOrLearn(file, "others", () -> words.subList(0, 1))
                        .find(createNoun("war")))
                .isNull();
        assertThat(words)
                .allSatisfy(word -> assertThat(mapped.find(word.word())).isEqualTo(word));

        BaseLexiconCache.loadOrLearn(null, "evicts the memoized result", List::of);
        byte[] bytes = Files.readAllBytes(file);
        bytes[bytes.length / 2]++;
        Files.write(file, bytes);
        assertThat(BaseLexiconCache.loadOrLearn(file, "others", () -> words).find(createNoun("war")))
                .isEqualTo(words.getLast());
    }
}
