package org.lexstream.lexicon.admin;

import java.util.Collections;
import java.util.Map;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;
import org.lexstream.avro.Definition;
import org.lexstream.avro.Entry;
import org.lexstream.avro.Pos;
import org.lexstream.codec.EntryMapper;
import org.lexstream.codec.TermDeclarations;
import org.lexstream.config.Settings;
import org.lexstream.io.BadInputException;
import org.lexstream.io.InputLimits;
import org.lexstream.kafka.LexiconClient;
import org.lexstream.lexicon.query.DecisionFinder;
import org.lexstream.lexicon.query.LexiconView;
import org.lexstream.protocol.Tables;
import org.lexstream.protocol.Topic;
import org.lexstream.serde.Keys;
import org.lexstream.text.Word;

/** Adds and deletes maintainers' senses and declared terms. Each write blocks until the lists reflect it. Thread-safe. */
public final class DefinitionService {
    /** The longest UTF-8 encoding of a character. */
    private static final int MAX_BYTES_PER_CHARACTER = 4;

    /**
     * A sense or a declaration. The component names are JSON field names.
     *
     * @param key the id by which it is deleted
     */
    public record DefinitionResult(String key, String summary) {}

    /**
     * The result of {@link #declareTerm}. The component names are JSON field names.
     *
     * @param key the id by which the declaration is undone
     * @param frequency the occurrences of the term; 0 if it has no entry yet
     */
    public record DeclaredTerm(String key, long frequency) {}

    private final LexiconView view;
    private final RefreshService refreshes;
    private final ReferenceDataWriter<Definition> writer;

    /** Held from choosing a sense number until the replica has the sense. */
    private final Lock lock = new ReentrantLock();

    public DefinitionService(LexiconClient client) {
        view = new LexiconView(client.getReplica());
        refreshes = new RefreshService(client, view);
        writer = new ReferenceDataWriter<>(client, Topic.DEFINITIONS, Tables.DEFINITIONS);
    }

    /**
     * Adds a sense. The number in {@code input} is ignored.
     *
     * @param senseNumber the sense to add or replace; null for a new one, unless the word has the same sense already
     */
    public DefinitionResult addSense(Definition input, @Nullable Integer senseNumber) throws InterruptedException {
        Definition sense = Definition.newBuilder(input)
                .setLemma(Word.normalize(input.getLemma()))
                .build();
        if (sense.getLemma().isEmpty()) {
            throw new BadInputException("a definition requires a word");
        }
        if (senseNumber != null && senseNumber < 1) {
            throw new BadInputException("the sense number must be at least 1, but is " + senseNumber);
        }
        if (sense.getGloss().isBlank()
                && sense.getSynonyms().isEmpty()
                && sense.getAntonyms().isEmpty()) {
            throw new BadInputException("a definition requires a gloss, a synonym or an antonym");
        }
        String id;
        lock.lockInterruptibly();
        try {
            sense.setNumber(senseNumber == null ? selectSenseNumber(sense) : senseNumber);
            id = writeDefinition(sense);
        } finally {
            lock.unlock();
        }
        writer.awaitApplied();
        return new DefinitionResult(id, describeDefinition(sense));
    }

    private int selectSenseNumber(Definition sense) {
        int maxNumber = 0;
        for (Definition stored :
                new DecisionFinder(view).findDefinitions(sense.getLemma()).values()) {
            if (Definition.newBuilder(sense)
                    .setNumber(stored.getNumber())
                    .build()
                    .equals(stored)) {
                return stored.getNumber();
            }
            if (stored.getPos() == sense.getPos()) {
                maxNumber = Math.max(maxNumber, stored.getNumber());
            }
        }
        return maxNumber + 1;
    }

    /** Gives {@code text} an entry in the class {@code pos} at any frequency. It takes a full refresh. */
    public DeclaredTerm declareTerm(String text, Pos pos) throws InterruptedException {
        if (!view.getSettings().getMethodConfig().counting().contexts().findsTerms()) {
            throw new BadInputException("only the default preset has terms, but this lexicon has preset="
                    + view.getSettings().getText(Settings.PRESET));
        }
        Definition declaration = TermDeclarations.createDeclaration(text, pos);
        String id = writeDefinition(declaration);
        refreshes.runRefresh();
        return new DeclaredTerm(
                id,
                view.findEntry(EntryMapper.toWord(declaration.getLemma(), pos))
                        .map(Entry::getFrequency)
                        .orElse(0L));
    }

    /** Deletes a maintainer's sense or declaration. Throws {@link BadInputException} if {@code id} is unknown. */
    public DefinitionResult deleteDefinition(String id) throws InterruptedException {
        Definition definition = view.getReplica()
                .getTable(Tables.DEFINITIONS)
                .find(id)
                .filter(_ -> id.startsWith(DecisionFinder.DEFINITION_ID_PREFIX))
                .orElseThrow(() -> new BadInputException(
                        "there is nothing to undo: the definition '%.200s' is not in force".formatted(id)));
        writer.writeAll(Collections.singletonMap(id, null));
        writer.awaitApplied();
        if (TermDeclarations.isDeclaration(definition)) {
            refreshes.runRefresh();
        }
        return new DefinitionResult(id, describeDefinition(definition));
    }

    /** Returns a one-line summary, such as {@code define tax (NOUN) 1: a charge}. */
    public static String describeDefinition(Definition definition) {
        return TermDeclarations.isDeclaration(definition)
                ? "declare %s (%s)".formatted(definition.getLemma(), definition.getPos())
                : "define %s (%s) %d: %s"
                        .formatted(
                                definition.getLemma(),
                                definition.getPos(),
                                definition.getNumber(),
                                definition.getGloss());
    }

    private String writeDefinition(Definition definition) throws InterruptedException {
        String entryKey = Keys.entry(definition.getLemma(), definition.getPos());
        String id = DecisionFinder.DEFINITION_ID_PREFIX + entryKey + '|' + definition.getNumber();
        int encodedSize = Tables.DEFINITIONS.valueCodec().encode(definition).length;
        InputLimits.checkSize(
                "the word", id.length(), InputLimits.MAX_NAME_BYTES / MAX_BYTES_PER_CHARACTER, "characters");
        InputLimits.checkSize("the definition", encodedSize, InputLimits.MAX_NAME_BYTES, "bytes");
        writer.writeAll(Map.of(id, definition));
        return id;
    }
}
