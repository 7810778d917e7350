package org.lexstream.lexicon.query;

import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.lexstream.avro.Entry;
import org.lexstream.avro.Pos;
import org.lexstream.avro.Sense;
import org.lexstream.avro.SenseDefinition;
import org.lexstream.avro.SenseExample;
import org.lexstream.avro.WordSenses;
import org.lexstream.codec.EntryMapper;
import org.lexstream.conceptual.vectors.ConceptHierarchy;
import org.lexstream.conceptual.vectors.ConceptInventory;
import org.lexstream.concordance.index.Occurrence;
import org.lexstream.config.Settings;
import org.lexstream.protocol.ContextModelIds;
import org.lexstream.protocol.Tables;
import org.lexstream.replica.ConceptSpaces;
import org.lexstream.replica.ContextModelReader;
import org.lexstream.senses.ContextModel;
import org.lexstream.senses.Induction;
import org.lexstream.senses.SenseInducer;
import org.lexstream.senses.SenseTagger;
import org.lexstream.senses.SentenceSample;
import org.lexstream.text.Word;
import org.lexstream.text.WordClass;

/** Finds the published senses of a word, and assigns its occurrences to senses. Thread-safe. */
public final class SenseFinder {
    /**
     * The senses of each entry that matches a query text. The component names of these records are JSON field names.
     *
     * @param reason why there are none; null if {@code entries} is not empty
     */
    public record SensesResult(
            List<EntrySenses> entries, @Nullable String reason) {}

    /** The senses of one entry, most frequent first. */
    public record EntrySenses(String lemma, Pos pos, List<SenseSummary> senses) {}

    /**
     * One sense.
     *
     * @param concepts its conceptual vector, the largest component first
     * @param definition the dictionary sense that it matches; null if it matches none
     */
    public record SenseSummary(
            String id,
            String label,
            float share,
            List<String> collocates,
            List<String> neighbors,
            List<WeightedConcept> concepts,
            @Nullable SenseDefinition definition,
            List<Example> examples) {}

    /** A component of a conceptual vector. */
    public record WeightedConcept(String id, String name, float weight) {}

    /** {@code id} is null for a sense that is not published. */
    public record SenseName(@Nullable String id, String label) {}

    /** Some senses, and the index of the sense of each occurrence. Without senses, each index is 0. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared or hashed.
    public record TaggedOccurrences(List<SenseName> senses, int[] senseIndexes) {}

    /** Published senses with what tags them. Both are null for a word with one sense. */
    record TaggableSenses(
            List<Sense> senses,
            @Nullable SenseTagger tagger,
            @Nullable ContextModel model) {
        List<SenseTagger.Tag> tagSentences(SentenceSample sample) {
            return tagger == null || model == null
                    ? Collections.nCopies(sample.size(), new SenseTagger.Tag(0, 1))
                    : tagger.tagSentences(sample, model);
        }
    }

    private final LexiconView view;
    private final ContextModelReader models;
    private volatile @Nullable ConceptInventory inventory;

    public SenseFinder(LexiconView view) {
        this.view = view;
        models = new ContextModelReader(view.getReplica());
    }

    public Optional<WordSenses> findSenses(Word word) {
        return view.getReplica().getTable(Tables.SENSES).find(word);
    }

    /** Returns the senses of the entries that {@code text} resolves to, each with up to {@code maxNeighbors}. */
    public SensesResult findSenses(String text, @Nullable WordClass pos, int maxNeighbors) {
        LookupResult lookup = new WordLookup(view).findEntries(text, pos);
        List<EntrySenses> entries = lookup.entries().stream()
                .flatMap(entry -> findSenses(EntryMapper.toWord(entry.getLemma(), entry.getPos())).stream())
                .map(record -> summarizeSenses(record, maxNeighbors))
                .toList();
        return new SensesResult(entries, entries.isEmpty() ? explainMissingSenses(lookup) : null);
    }

    /** Returns why no entry of {@code lookup} has senses. */
    String explainMissingSenses(LookupResult lookup) {
        if (lookup.reason() != null) {
            return lookup.reason();
        }
        if (!view.getSettings().get(Settings.PRESET).inducesSenses()) {
            return "only a lexicon with the default preset has senses";
        }
        Word word = lookup.entries().stream()
                .map(entry -> EntryMapper.toWord(entry.getLemma(), entry.getPos()))
                .filter(SenseInducer::isEligible)
                .findFirst()
                .orElse(null);
        if (word == null) {
            Entry entry = lookup.entries().getFirst();
            return "'%s' (%s) has no senses: only single nouns, verbs and adjectives do"
                    .formatted(entry.getLemma(), entry.getPos());
        }
        if (models.getModelIds(word.pos()).current() == ContextModelIds.NONE) {
            return "no %s has senses yet: that takes a full refresh with enough frequent words of the class"
                    .formatted(word.pos());
        }
        return "'%s' (%s) has no senses yet: that takes %d distinct sentences in which it is one token"
                .formatted(word.lemma(), word.pos(), SenseInducer.MIN_SENTENCES);
    }

    private EntrySenses summarizeSenses(WordSenses record, int maxNeighbors) {
        List<SenseSummary> senses = record.getSenses().stream()
                .map(sense -> new SenseSummary(
                        sense.getId(),
                        sense.getLabel(),
                        sense.getShare(),
                        sense.getCollocates(),
                        sense.getNeighbors().stream()
                                .filter(lemma -> hasEntry(lemma, record.getPos()))
                                .limit(maxNeighbors)
                                .toList(),
                        listConcepts(sense, record.getInventory()),
                        sense.getDefinition(),
                        sense.getExamples().stream()
                                .filter(this::isCurrent)
                                .map(SenseFinder::toExample)
                                .toList()))
                .toList();
        return new EntrySenses(record.getLemma(), record.getPos(), senses);
    }

    /** A record can outlive the block or the removal of a neighbor until the next full refresh. */
    private boolean hasEntry(String lemma, Pos pos) {
        return view.getReplica().getTable(Tables.ENTRIES).contains(EntryMapper.toWord(lemma, pos));
    }

    /** Returns nothing for a vector that was published for another version of the inventory. */
    private List<WeightedConcept> listConcepts(Sense sense, String inventoryVersion) {
        ConceptInventory current = inventory;
        if (current == null || !current.version().equals(inventoryVersion)) {
            current = ConceptSpaces.loadInventory(view.getSettings(), view.getReplica());
            inventory = current;
        }
        ConceptHierarchy hierarchy = current.hierarchy();
        return IntStream.range(
                        0,
                        current.version().equals(inventoryVersion)
                                ? sense.getConcepts().size()
                                : 0)
                .mapToObj(index -> new WeightedConcept(
                        hierarchy.getId(sense.getConcepts().get(index)),
                        hierarchy.getLabel(sense.getConcepts().get(index)),
                        sense.getWeights().get(index)))
                .sorted(Comparator.comparingDouble(concept -> -concept.weight))
                .toList();
    }

    /** A record can outlive the withdrawal of an example until the next full refresh. */
    private boolean isCurrent(SenseExample example) {
        return view.findDocumentParts(example.getDocument()).values().stream()
                .anyMatch(part -> IntStream.range(0, part.block().size())
                        .anyMatch(index -> part.getSentenceText(index).equals(example.getText())
                                || part.block().joinForms(index).equals(example.getText())));
    }

    private static Example toExample(SenseExample example) {
        return new Example(
                example.getText(),
                example.getDocument(),
                Objects.toString(example.getDate(), null),
                example.getSource(),
                example.getUrl(),
                List.of(new Example.Mark(example.getStart(), example.getEnd())));
    }

    SenseInducer createInducer() {
        return new SenseInducer(view.getLanguage(), view.getReplica().getTable(Tables.PROFILES)::get);
    }

    /** Reads no sentence if there is only one sense, which has no tagger. */
    private static int[] tagAll(
            @Nullable SenseTagger tagger,
            @Nullable ContextModel model,
            SenseInducer inducer,
            List<Occurrence> occurrences) {
        return tagger == null || model == null
                ? new int[occurrences.size()]
                : tagger.tagSentences(inducer.readSentences(occurrences), model).stream()
                        .mapToInt(SenseTagger.Tag::senseIndex)
                        .toArray();
    }

    /** Returns empty if {@code word} has no senses, or while the replica holds only a part of an update to them. */
    Optional<TaggableSenses> findTaggableSenses(Word word) {
        return findSenses(word)
                .map(WordSenses::getSenses)
                .flatMap(senses -> senses.size() == 1
                        ? Optional.of(new TaggableSenses(senses, null, null))
                        : view.getReplica()
                                .getTable(Tables.SENSE_TAGGERS)
                                .find(word)
                                .filter(tagger -> tagger.getSenseCount() == senses.size())
                                .flatMap(tagger -> models.findModel(tagger.getModelId())
                                        .map(model -> new TaggableSenses(senses, tagger, model))));
    }

    /** Assigns {@code occurrences} of {@code word} to its published senses. Call it within the query that found them. */
    TaggedOccurrences tagOccurrences(Word word, List<Occurrence> occurrences, SenseInducer inducer) {
        return findTaggableSenses(word)
                .map(found -> new TaggedOccurrences(
                        found.senses.stream()
                                .map(sense -> new SenseName(sense.getId(), sense.getLabel()))
                                .toList(),
                        tagAll(found.tagger, found.model, inducer, occurrences)))
                .orElseGet(() -> new TaggedOccurrences(List.of(), new int[occurrences.size()]));
    }

    /**
     * Induces senses from the {@code training} occurrences of {@code word} alone, whatever is published, and assigns {@code occurrences} to them. Call it within the query
     * that found both. The result has no senses if they are too few, or if the word's class has no model.
     */
    TaggedOccurrences induceSenses(
            Word word, List<Occurrence> training, List<Occurrence> occurrences, SenseInducer inducer) {
        return models.findCurrentModel(word.pos())
                .flatMap(model -> inducer.induceSenses(word, training, model)
                        .map(induction -> new TaggedOccurrences(
                                induction.collocates().stream()
                                        .map(collocates -> new SenseName(null, Induction.formatLabel(collocates)))
                                        .toList(),
                                tagAll(induction.tagger(), model, inducer, occurrences))))
                .orElseGet(() -> new TaggedOccurrences(List.of(), new int[occurrences.size()]));
    }
}
