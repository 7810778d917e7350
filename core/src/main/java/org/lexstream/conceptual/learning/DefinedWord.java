package org.lexstream.conceptual.learning;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.lexstream.conceptual.learning.Headword.SenseVector;
import org.lexstream.conceptual.vectors.ConceptVector;
import org.lexstream.dictionary.DictionarySense;
import org.lexstream.dictionary.GlossParser;
import org.lexstream.dictionary.GlossTerm;
import org.lexstream.language.GlossGrammar;
import org.lexstream.text.Word;

/**
 * The mutable learning state of a word with user definitions. Senses are sorted by number and id, so their order is
 * independent of arrival order.
 */
final class DefinedWord {
    /** A sense with a number up to this value is common, unless it is tagged as rare. */
    private static final int MAX_COMMON_SENSE_NUMBER = 2;

    private static final float RARE_SENSE_WEIGHT = 0.3f;

    /** The factor by which a word is associated with the poles that its synonyms represent. */
    private static final float SYNONYM_POLE_STRENGTH = 0.8f;

    /** A sense whose gloss and links are parsed into weighted terms. */
    record AnalyzedSense(
            String id,
            int number,
            float weight,
            boolean common,
            boolean offensive,
            List<GlossTerm> terms,
            List<String> synonyms,
            List<String> antonyms) {

        static AnalyzedSense of(String id, DictionarySense sense, GlossGrammar grammar) {
            List<GlossTerm> terms = GlossParser.extractTerms(sense.gloss(), grammar);
            addLinkTerms(sense.synonyms(), VectorLearner.SYNONYM_WEIGHT, true, terms);
            addLinkTerms(sense.antonyms(), VectorLearner.ANTONYM_WEIGHT, true, terms);
            addLinkTerms(sense.links(), VectorLearner.RELATED_WEIGHT, false, terms);
            return new AnalyzedSense(
                    id,
                    sense.number(),
                    (sense.isRare() ? RARE_SENSE_WEIGHT : 1) / sense.number(),
                    sense.number() <= MAX_COMMON_SENSE_NUMBER && !sense.isRare(),
                    sense.isOffensive(),
                    terms.stream()
                            .map(term -> new GlossTerm(term.form().intern(), term.weight(), term.leading()))
                            .toList(),
                    sense.synonyms(),
                    sense.antonyms());
        }

        private static void addLinkTerms(List<String> words, float weight, boolean sameClass, List<GlossTerm> terms) {
            words.forEach(word -> terms.add(new GlossTerm(word, weight / (float) Math.sqrt(words.size()), sameClass)));
        }
    }

    final Word word;
    final List<AnalyzedSense> senses = new ArrayList<>(1);

    /** The word's vector after each round except the last. Index 0 holds its base lexicon vector. */
    final ConceptVector[] vectorsByRound = new ConceptVector[VectorLearner.ROUND_COUNT];

    DefinedWord(Word word, ConceptVector baseVector) {
        this.word = word;
        Arrays.fill(vectorsByRound, baseVector);
    }

    void addSense(AnalyzedSense sense) {
        senses.add(sense);
        senses.sort(Comparator.comparingInt(AnalyzedSense::number).thenComparing(AnalyzedSense::id));
    }

    /** Builds the headword by merging the user's senses and links with those of {@code base}, if any. */
    Headword toHeadword(@Nullable Headword base, ConceptVector vector, List<SenseVector> senseVectors) {
        LexicalLinks baseLinks = base == null ? LexicalLinks.NONE : base.links();
        WeightedIdSet.Builder synonyms = new WeightedIdSet.Builder().add(baseLinks.synonyms());
        WeightedIdSet.Builder antonyms = new WeightedIdSet.Builder().add(baseLinks.antonyms());
        WeightedIdSet.Builder poles = new WeightedIdSet.Builder().add(baseLinks.poles());
        WeightedIdSet.Builder oppositePoles = new WeightedIdSet.Builder().add(baseLinks.oppositePoles());
        boolean offensive = base != null && base.offensive();
        for (AnalyzedSense sense : senses) {
            float strength = LexicalLinks.computeStrength(sense.weight());
            offensive |= sense.common() && sense.offensive();
            for (String synonym : sense.synonyms()) {
                long id = new Word(synonym, word.pos()).computeId();
                synonyms.add(id, sense.common() && !sense.offensive() ? 1 : LexicalLinks.RESTRICTED_SYNONYM_STRENGTH);
                poles.add(id, SYNONYM_POLE_STRENGTH * strength);
            }
            for (String antonym : sense.antonyms()) {
                long id = new Word(antonym, word.pos()).computeId();
                antonyms.add(id, strength);
                oppositePoles.add(id, strength);
                poles.add(word.computeId(), strength);
            }
        }
        List<SenseVector> baseSenseVectors = base == null ? List.of() : base.senses();
        List<SenseVector> allSenseVectors =
                Stream.concat(senseVectors.stream(), baseSenseVectors.stream()).toList();
        int familiarity = senses.size() + (base == null ? 0 : base.familiarity());
        return new Headword(
                word,
                word.computeId(),
                vector,
                allSenseVectors,
                familiarity,
                offensive,
                new LexicalLinks(synonyms.build(), antonyms.build(), poles.build(), oppositePoles.build()));
    }
}
