package org.lexstream.concordance;

import static java.util.Objects.requireNonNull;

import it.unimi.dsi.fastutil.longs.LongArraySet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.Comparator;
import org.jspecify.annotations.Nullable;
import org.lexstream.concordance.index.IndexKeys;
import org.lexstream.concordance.index.Occurrence;
import org.lexstream.concordance.index.Relation;
import org.lexstream.concordance.index.SentenceReader;
import org.lexstream.text.Upos;
import org.lexstream.text.Word;

/** The uses of one word with one lemma, of any class, in one relation. Only {@link WordSketch} modifies it. */
public final class Collocation {
    /** The uses with one key and one combination of the flags of {@link CollocateVisitor}. Most collocations have a single one. */
    private static final class Variant {
        final long key;
        final int flags;
        final @Nullable Variant next;
        int count;
        long exampleScore;
        Occurrence example;

        Variant(long key, int flags, Occurrence example, long exampleScore, @Nullable Variant next) {
            this.key = key;
            this.flags = flags;
            this.example = example;
            this.exampleScore = exampleScore;
            this.next = next;
        }
    }

    private static final Comparator<Variant> MOST_FREQUENT_FIRST = Comparator.comparingInt(
                    (Variant variant) -> -variant.count)
            .thenComparingInt(variant -> variant.flags)
            .thenComparingLong(variant -> variant.key);

    private final Relation relation;
    private final long lemmaHash;
    private int count;
    private volatile double logDice = Double.NaN;
    private @Nullable Variant variants;

    Collocation(Relation relation, long lemmaHash) {
        this.relation = relation;
        this.lemmaHash = lemmaHash;
    }

    /** Adds one use. Of two with the same {@code exampleScore}, the first is the better example. */
    void add(Occurrence occurrence, long key, int flags, long exampleScore) {
        count++;
        Variant variant = variants;
        while (variant != null && (variant.flags != flags || variant.key != key)) {
            variant = variant.next;
        }
        if (variant == null) {
            variant = new Variant(key, flags, occurrence, exampleScore, variants);
            variants = variant;
        } else if (exampleScore > variant.exampleScore) {
            variant.exampleScore = exampleScore;
            variant.example = occurrence;
        }
        variant.count++;
    }

    public Relation getRelation() {
        return relation;
    }

    long getLemmaHash() {
        return lemmaHash;
    }

    /** Returns the collocate of {@link #getExample}, as one of the {@link IndexKeys}. */
    public long getKey() {
        return findMainVariant().key;
    }

    /** Returns one key for each class that the collocate has. */
    LongSet listKeys() {
        LongSet keys = new LongArraySet();
        for (Variant variant = variants; variant != null; variant = variant.next) {
            keys.add(variant.key);
        }
        return keys;
    }

    public int getCount() {
        return count;
    }

    double getCachedLogDice() {
        return logDice;
    }

    void cacheLogDice(double value) {
        logDice = value;
    }

    /** Returns the best example among the uses with the most frequent class, order and inflection of the collocate. */
    public Occurrence getExample() {
        return findMainVariant().example;
    }

    private Variant findMainVariant() {
        Variant best = requireNonNull(variants);
        for (Variant other = best.next; other != null; other = other.next) {
            best = MOST_FREQUENT_FIRST.compare(other, best) < 0 ? other : best;
        }
        return best;
    }

    /**
     * Returns the collocation as a reader knows it, with a blank for the word: "impose ___" or "___ on China".
     *
     * @param collocate the collocate in {@link #getExample()}
     */
    public String formatPhrase(SentenceReader.CollocateToken collocate) {
        Relation.Role role = relation.role();
        // The form keeps a usual plural and agreement. A verb is cited by its lemma, unless it is a participle that
        // modifies.
        boolean usesLemma = collocate.upos() == Upos.VERB && role != Relation.Role.MODIFIER;
        boolean keepsCase = collocate.upos() == Upos.PROPN || (collocate.offset() > 1 && !usesLemma);
        String form = keepsCase ? collocate.form() : Word.normalize(collocate.form());
        String text = usesLemma ? collocate.lemma() : form;
        boolean isBefore = switch (role) {
            case OBJECT_OF, SUBJECT, PREPOSITION_BEFORE, COMPLEMENT_OF -> true;
            case OBJECT, SUBJECT_OF, PREPOSITION_AFTER, COMPLEMENT, PARTICLE -> false;
            default -> collocate.offset() < getExample().getStart();
        };
        String link = switch (role) {
            case PREPOSITION_AFTER, PREPOSITION_BEFORE ->
                formatLink(collocate.link().isEmpty() ? relation.preposition() : collocate.link(), isBefore);
            case COMPLEMENT, COMPLEMENT_OF -> collocate.link().isEmpty() ? " " : formatLink(collocate.link(), isBefore);
            case COORDINATION -> " and/or ";
            case POSSESSOR, POSSESSOR_OF -> isBefore == (role == Relation.Role.POSSESSOR) ? "'s " : " ";
            default -> " ";
        };
        return isBefore ? text + link + "___" : "___" + link + text;
    }

    /** An elided word is joined to the collocate, but not to the blank. */
    private static String formatLink(String words, boolean precedesBlank) {
        return " " + words + (words.endsWith("'") && !precedesBlank ? "" : " ");
    }
}
