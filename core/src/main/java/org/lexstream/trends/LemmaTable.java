package org.lexstream.trends;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.BitSet;
import org.lexstream.concordance.index.DictionaryEntry;
import org.lexstream.io.Hashes;
import org.lexstream.io.SymbolTable;
import org.lexstream.text.WordClass;

/**
 * Numbers the lemmas of an archive, and codes a token as {@code lemmaId << 3 | category}. The category is the code of a
 * word class, {@link #FUNCTION_WORD} or {@link #NUMBER}.
 *
 * <p>The table is bounded. If the archive has too many lemmas, the rarest ones all get {@link #RARE_LEMMA}. A first scan
 * counts tokens by the hash of their lemma to find them, so the choice does not depend on any order.
 */
final class LemmaTable {
    static final int RARE_LEMMA = 0;
    static final int FUNCTION_WORD = 5;
    static final int NUMBER = 6;
    static final int CATEGORY_COUNT = 7;

    private static final int CATEGORY_BITS = 3;
    private static final int BUCKET_COUNT = 1 << 23;

    /** A token of the period counts this many times, so that the rare words of a large archive can still be new. */
    private static final int PERIOD_WEIGHT = 8;

    private final SymbolTable lemmas = new SymbolTable();
    private final BitSet admittedBuckets = new BitSet(BUCKET_COUNT);

    /** Admits the lemmas of at most {@code maxBucketCount} hash buckets. */
    LemmaTable(DocumentArchive archive, TrendPeriod period, int maxBucketCount) {
        lemmas.intern("");
        char[] counts = countBuckets(archive, period);
        int[] bucketsByCount = new int[Character.MAX_VALUE + 1];
        for (char count : counts) {
            if (count > 0) {
                bucketsByCount[count]++;
            }
        }
        int minCount = Character.MAX_VALUE;
        for (int admitted = bucketsByCount[minCount];
                minCount > 1 && admitted + bucketsByCount[minCount - 1] <= maxBucketCount; ) {
            admitted += bucketsByCount[--minCount];
        }
        for (int bucket = 0; bucket < BUCKET_COUNT; bucket++) {
            if (counts[bucket] >= minCount) {
                admittedBuckets.set(bucket);
            }
        }
    }

    private static char[] countBuckets(DocumentArchive archive, TrendPeriod period) {
        char[] counts = new char[BUCKET_COUNT];
        DocumentArchive.SentenceDecoder decoder = archive.createDecoder(entry -> findBucket(entry.lemma()));
        IntArrayList buckets = new IntArrayList();
        for (DatedDocument document : archive.getDocuments()) {
            int weight = TimeSlice.of(document, period) == TimeSlice.PERIOD ? PERIOD_WEIGHT : 1;
            for (int sentence = 0; sentence < document.getSentenceCount(); sentence++) {
                decoder.decodeSentence(document, sentence, buckets);
                for (int token = 0; token < buckets.size(); token++) {
                    int bucket = buckets.getInt(token);
                    counts[bucket] = (char) Math.min(Character.MAX_VALUE, counts[bucket] + weight);
                }
            }
        }
        return counts;
    }

    private static int findBucket(String lemma) {
        return (int) (Hashes.of(lemma) >>> Integer.SIZE) & (BUCKET_COUNT - 1);
    }

    int encodeToken(DictionaryEntry entry) {
        WordClass pos = entry.pos();
        int category =
                pos != null ? pos.getCode() : Character.isDigit(entry.lemma().codePointAt(0)) ? NUMBER : FUNCTION_WORD;
        return encodeToken(internIfAdmitted(entry.lemma()), category);
    }

    static int encodeToken(int lemmaId, int category) {
        return lemmaId << CATEGORY_BITS | category;
    }

    static int getLemmaId(int code) {
        return code >>> CATEGORY_BITS;
    }

    static int getCategory(int code) {
        return code & ((1 << CATEGORY_BITS) - 1);
    }

    static boolean isContent(int code) {
        return getCategory(code) < FUNCTION_WORD;
    }

    /** Returns the id of {@code lemma}, or {@link #RARE_LEMMA}. */
    int internIfAdmitted(String lemma) {
        return admittedBuckets.get(findBucket(lemma)) ? lemmas.intern(lemma) : RARE_LEMMA;
    }

    int internTerm(String lemma) {
        return lemmas.intern(lemma);
    }

    /** Returns the id of {@code lemma}, or {@link #RARE_LEMMA} if it has none. */
    int findId(String lemma) {
        return Math.max(RARE_LEMMA, lemmas.find(Hashes.of(lemma)));
    }

    String getLemma(int lemmaId) {
        return lemmas.getText(lemmaId);
    }

    int size() {
        return lemmas.size();
    }
}
