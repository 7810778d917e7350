package org.lexstream.distributional.counting;

import it.unimi.dsi.fastutil.objects.Object2LongOpenHashMap;
import java.util.Map;
import org.lexstream.distributional.contexts.ContextSink;
import org.lexstream.distributional.contexts.SymbolMapping;
import org.lexstream.io.ByteSink;
import org.lexstream.io.ByteSource;
import org.lexstream.io.Hashes;
import org.lexstream.text.Word;
import org.lexstream.text.WordClass;

/**
 * One word's context counts, form counts and reservoir, or a signed delta to them. A row is the sum of its deltas. An
 * instance is reused for many words.
 *
 * <pre>
 * body  = flags:1 lemma section((count form)*) section(pairs) reservoir
 * flags = 2 * classCode + (1 if the delta removes an occurrence)
 * </pre>
 *
 * A form that equals the lemma is stored as an empty string. The static readers leave the position of a body unchanged.
 */
public final class CooccurrenceRow {
    private static final int FLAG_HAS_REMOVALS = 1;

    private final PairCounts pairs = new PairCounts();
    private final Reservoir reservoir = new Reservoir();
    private final ByteSink sectionBuffer = new ByteSink();
    private Object2LongOpenHashMap<String> formCounts = new Object2LongOpenHashMap<>(2);
    private Word word = new Word("", WordClass.NOUN);
    private boolean hasRemovals;

    /** Empties the row and assigns it to {@code newWord}. */
    void reset(Word newWord, int expectedContextCount, long reservoirBound) {
        word = newWord;
        hasRemovals = false;
        formCounts = new Object2LongOpenHashMap<>(2);
        pairs.clear(expectedContextCount);
        reservoir.clear(reservoirBound);
    }

    public Word getWord() {
        return word;
    }

    public PairCounts getPairs() {
        return pairs;
    }

    public Reservoir getReservoir() {
        return reservoir;
    }

    /** Returns the number of occurrences of each form. A form whose occurrences were all removed may map to 0. */
    public Map<String, Long> getFormCounts() {
        return formCounts;
    }

    public long countOccurrences() {
        return formCounts.values().longStream().sum();
    }

    boolean hasOccurrences() {
        return formCounts.values().longStream().anyMatch(count -> count > 0);
    }

    boolean hasRemovals() {
        return hasRemovals;
    }

    void addOccurrence(String form, int sign) {
        formCounts.addTo(form, sign);
        hasRemovals |= sign < 0;
    }

    /** Discards what was removed, so that the sum of all of a word's deltas can replace them. */
    void compact() {
        hasRemovals = false;
        reservoir.compact();
    }

    /** Appends the body of the row to {@code out}, with its indexes translated by {@code mapping}. */
    void write(SymbolMapping mapping, ByteSink out) {
        out.writeByte(word.pos().getCode() << 1 | (hasRemovals ? FLAG_HAS_REMOVALS : 0));
        out.writeString(word.lemma());
        writeForms(sectionBuffer.clear());
        out.writeSection(sectionBuffer);
        pairs.write(mapping, sectionBuffer.clear());
        out.writeSection(sectionBuffer);
        reservoir.write(mapping, out);
    }

    private void writeForms(ByteSink out) {
        for (var entry : formCounts.object2LongEntrySet()) {
            if (entry.getLongValue() != 0) {
                String form = entry.getKey();
                out.writeZigZag(entry.getLongValue()).writeString(form.equals(word.lemma()) ? "" : form);
            }
        }
    }

    /** Adds the delta {@code body}, with its indexes translated by {@code mapping}. */
    void merge(ByteSource body, SymbolMapping mapping) {
        hasRemovals |= readHasRemovals(body);
        mergeForms(body);
        ByteSource in = seekToPairs(body);
        PairCounts.read(in.readSection(), mapping, pairs);
        reservoir.merge(in, mapping);
    }

    /** Adds only the form counts of the delta {@code body}. */
    void mergeForms(ByteSource body) {
        ByteSource forms = seekToForms(body).readSection();
        while (forms.hasRemaining()) {
            long count = forms.readZigZag();
            ByteSource form = forms.readSection();
            formCounts.addTo(form.hasRemaining() ? form.decodeRemaining() : word.lemma(), count);
        }
    }

    static Word readWord(ByteSource body) {
        ByteSource in = body.duplicate();
        WordClass pos = WordClass.fromCode(in.readByte() >>> 1);
        return new Word(in.readString(), pos);
    }

    static long readWordId(ByteSource body) {
        ByteSource in = body.duplicate();
        WordClass pos = WordClass.fromCode(in.readByte() >>> 1);
        int length = in.readVarint();
        return Word.computeId(Hashes.of(in.array(), in.position(), length), pos);
    }

    static boolean readHasRemovals(ByteSource body) {
        return (body.array()[body.position()] & FLAG_HAS_REMOVALS) != 0;
    }

    static void readPairs(ByteSource body, SymbolMapping mapping, ContextSink sink) {
        PairCounts.read(seekToPairs(body).readSection(), mapping, sink);
    }

    static void mergeReservoir(ByteSource body, SymbolMapping mapping, Reservoir target) {
        ByteSource in = seekToPairs(body);
        in.readSection();
        target.merge(in, mapping);
    }

    /** Passes every index in {@code body} to {@code visitor}. */
    static void visitSymbols(ByteSource body, SymbolMapping visitor) {
        readPairs(body, visitor, (_, _) -> {});
        mergeReservoir(body, visitor, new Reservoir());
    }

    private static ByteSource seekToForms(ByteSource body) {
        ByteSource in = body.duplicate();
        in.readByte();
        in.readSection();
        return in;
    }

    private static ByteSource seekToPairs(ByteSource body) {
        ByteSource in = seekToForms(body);
        in.readSection();
        return in;
    }
}
