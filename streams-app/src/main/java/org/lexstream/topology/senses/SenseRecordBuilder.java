package org.lexstream.topology.senses;

import java.util.ArrayList;
import java.util.List;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import org.lexstream.avro.Definition;
import org.lexstream.avro.DefinitionSource;
import org.lexstream.avro.Origin;
import org.lexstream.avro.Sense;
import org.lexstream.avro.SenseDefinition;
import org.lexstream.avro.SenseExample;
import org.lexstream.avro.WordSenses;
import org.lexstream.avro.WordVector;
import org.lexstream.codec.EntryMapper;
import org.lexstream.codec.SenseMapper;
import org.lexstream.conceptual.learning.ConceptSpace;
import org.lexstream.conceptual.learning.Headword;
import org.lexstream.concordance.MarkedSentence;
import org.lexstream.concordance.index.Occurrence;
import org.lexstream.concordance.index.SentenceReader;
import org.lexstream.dictionary.Synset;
import org.lexstream.dictionary.SynsetReader;
import org.lexstream.io.ReadOnlyTable;
import org.lexstream.senses.DescribedSense;
import org.lexstream.senses.Induction;
import org.lexstream.serde.Keys;
import org.lexstream.text.Word;

/** Builds the Avro record of a word's senses, with the texts of their definitions and examples. */
record SenseRecordBuilder(
        Word word, ConceptSpace space, ReadOnlyTable<String, Definition> definitions, SentenceReader sentences) {
    private static final int MAX_EXAMPLES = 3;
    private static final int MAX_SYNONYMS = 5;

    /** The longest gloss, synonym or example, which keeps a record below the broker's size limit. */
    private static final int MAX_TEXT_LENGTH = 1_000;

    WordSenses buildRecord(List<DescribedSense> senses) {
        return new WordSenses(
                word.lemma(),
                EntryMapper.toPos(word.pos()),
                senses.stream().map(this::buildSense).toList(),
                space.getInventory().version());
    }

    private Sense buildSense(DescribedSense sense) {
        WordVector vector = SenseMapper.toWordVector(word, sense.vector(), Origin.NEIGHBORS, space.getInventory());
        return new Sense(
                sense.id(),
                Induction.formatLabel(sense.collocates()),
                sense.share(),
                sense.collocates().stream().map(Word::lemma).toList(),
                sense.neighbors().stream().map(Word::lemma).toList(),
                vector.getConcepts(),
                vector.getWeights(),
                sense.dictionarySense().isPresent()
                        ? findDefinition(sense.dictionarySense().getAsInt())
                        : null,
                readExamples(sense.examples()),
                null);
    }

    /** Returns null for a sense of the kernel, which has no gloss, and for a definition that was just withdrawn. */
    private @Nullable SenseDefinition findDefinition(int senseIndex) {
        List<String> userIds = space.findDefinitionIds(word);
        if (senseIndex < userIds.size()) {
            String id = userIds.get(senseIndex);
            return definitions
                    .find(id)
                    .map(found -> createDefinition(DefinitionSource.USER, id, found.getGloss(), found.getSynonyms()))
                    .orElse(null);
        }
        Headword headword = space.findHeadword(word);
        if (headword == null
                || senseIndex >= headword.senses().size()
                || headword.senses().get(senseIndex).synset() == Headword.SenseVector.NO_SYNSET) {
            return null;
        }
        Synset synset =
                SynsetReader.readSynsetByIndex(headword.senses().get(senseIndex).synset());
        return createDefinition(
                DefinitionSource.WORDNET, synset.formatId(), synset.extractDefinition(), synset.members());
    }

    private SenseDefinition createDefinition(DefinitionSource source, String id, String gloss, List<String> synonyms) {
        return new SenseDefinition(
                source,
                id,
                StringUtils.abbreviate(gloss, MAX_TEXT_LENGTH),
                synonyms.stream()
                        .filter(synonym ->
                                !synonym.equalsIgnoreCase(word.lemma()) && synonym.length() <= MAX_TEXT_LENGTH)
                        .limit(MAX_SYNONYMS)
                        .toList());
    }

    private List<SenseExample> readExamples(List<Occurrence> occurrences) {
        List<SenseExample> examples = new ArrayList<>();
        for (int index = 0; index < occurrences.size() && examples.size() < MAX_EXAMPLES; index++) {
            Occurrence occurrence = occurrences.get(index);
            sentences.findDocument(occurrence).ifPresent(document -> {
                MarkedSentence sentence = MarkedSentence.of(
                        document, occurrence.getSentenceIndex(), occurrence.getStart(), occurrence.getEnd());
                if (sentence.text().length() <= MAX_TEXT_LENGTH) {
                    examples.add(new SenseExample(
                            sentence.text(),
                            sentence.start(),
                            sentence.end(),
                            Keys.document(occurrence.getRecord().key()),
                            document.provenance().date(),
                            document.provenance().source(),
                            document.provenance().url()));
                }
            });
        }
        return examples;
    }
}
