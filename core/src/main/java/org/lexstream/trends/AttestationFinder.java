package org.lexstream.trends;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalLong;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.lexstream.text.Word;

/**
 * Finds the first use of a word that its document's date can be trusted for. A crawler stores a page as it is on the day
 * of the crawl, so an old article may hold later text: link cards spliced into its sentences, galleries, teasers, or
 * another article altogether. Each can be detected without a word list.
 */
final class AttestationFinder {
    /** Wire copies of a story appear within this many days. A passage that recurs over a longer time belongs to a site. */
    private static final int MAX_COPY_DAYS = 7;

    private static final int PASSAGE_TOKENS = 9;

    /** Matches where the markup between two words was removed, as in "SmithLatest". Group 1 is the first word. */
    private static final Pattern JOINED_WORDS =
            Pattern.compile("(?<!\\p{L})(\\p{L}{1,40}?\\p{Ll}{2})(\\p{Lu}\\p{L}{0,40})");

    /** A join is accidental if its first word is this many times as frequent. A rare join needs a lower ratio. */
    private static final int MAX_JOIN_RATIO = 25;

    /** Spliced text can extend over this many sentences after the one in which it starts. */
    private static final int SPLICED_SENTENCE_COUNT = 2;

    /** The onset of a word is the first of this many documents that have it within this many days. */
    private static final int ONSET_DOCUMENTS = 3;

    private static final int ONSET_DAYS = 14;

    /** If at most this many documents have a word before its onset, each may be a teaser for a later story. */
    private static final int MAX_ISOLATED_DOCUMENTS = 3;

    /** A sentence belongs to its document if they share this many words, each in at most this share of all documents. */
    private static final int MIN_SHARED_WORDS = 2;

    private static final double MAX_TOPICAL_WORD_SHARE = 0.1;

    /** A document is misdated if it has this many words that next occur this many days later, and are common then. */
    private static final int MIN_PREMATURE_WORDS = 4;

    private static final int MIN_PREMATURE_DAYS = 365;

    /** The share of all documents that must lie between those two uses, so that a gap in the archive does not count. */
    private static final double MIN_PREMATURE_SHARE = 0.05;

    /** The documents that a word's overall rate predicts up to its second one, from which its first one is premature. */
    private static final int MIN_PREMATURE_EXPECTATION = 8;

    private final CodedCorpus corpus;
    private final DocumentFrequencies frequencies;
    private final int[] prematureWordCounts;

    AttestationFinder(CodedCorpus corpus, DocumentFrequencies frequencies) {
        this.corpus = corpus;
        this.frequencies = frequencies;
        List<DatedDocument> documents = corpus.getDocuments();
        prematureWordCounts = new int[documents.size()];
        for (int lemmaId = 0; lemmaId < corpus.lemmas.size(); lemmaId++) {
            int first = frequencies.getFirstDocument(lemmaId);
            int second = frequencies.getSecondDocument(lemmaId);
            if ((double) frequencies.getTotalFrequency(lemmaId) * second / documents.size() >= MIN_PREMATURE_EXPECTATION
                    && second - first >= MIN_PREMATURE_SHARE * documents.size()
                    && documents.get(second).getDay() - documents.get(first).getDay() >= MIN_PREMATURE_DAYS
                    && !corpus.lemmas.getLemma(lemmaId).contains(" ")) {
                prematureWordCounts[first]++;
            }
        }
    }

    /**
     * Returns the first of {@code uses} that can be trusted, or empty. It is in a whole sentence if any is, which text
     * without capitals or final stops lacks.
     *
     * @param uses all {@link CodedCorpus} positions of one word, in order
     */
    OptionalLong findFirstAttestation(LongArrayList uses) {
        long[] original = removeRecurringPassages(uses);
        OptionalLong whole = findFirstTrusted(Arrays.stream(original)
                .filter(use -> corpus.getDocumentAt(use).isWholeProse(CodedCorpus.getSentence(use)))
                .toArray());
        return whole.isPresent()
                ? whole
                : findFirstTrusted(Arrays.stream(original)
                        .filter(use -> corpus.getDocumentAt(use).isProse(CodedCorpus.getSentence(use)))
                        .toArray());
    }

    /** Keeps the first use of each passage, unless both of its sides recur after {@link #MAX_COPY_DAYS}. */
    private long[] removeRecurringPassages(LongArrayList uses) {
        long[] passages = new long[2 * uses.size()];
        Long2IntOpenHashMap lastDays = new Long2IntOpenHashMap();
        for (int index = 0; index < uses.size(); index++) {
            long use = uses.getLong(index);
            IntArrayList sentence = corpus.readSentenceAt(use);
            for (int side = 0; side < 2; side++) {
                passages[2 * index + side] = corpus.hashShingle(sentence, use, PASSAGE_TOKENS, side == 0);
                lastDays.put(passages[2 * index + side], getDay(use));
            }
        }
        LongSet seenPassages = new LongOpenHashSet();
        LongArrayList original = new LongArrayList();
        for (int index = 0; index < uses.size(); index++) {
            long left = passages[2 * index];
            long right = passages[2 * index + 1];
            boolean isFirst = !seenPassages.contains(left) || !seenPassages.contains(right);
            seenPassages.add(left);
            seenPassages.add(right);
            if (isFirst
                    && Math.min(lastDays.get(left), lastDays.get(right)) - getDay(uses.getLong(index))
                            <= MAX_COPY_DAYS) {
                original.add(uses.getLong(index));
            }
        }
        return original.toLongArray();
    }

    private OptionalLong findFirstTrusted(long[] uses) {
        int[] documents = Arrays.stream(uses)
                .mapToInt(CodedCorpus::getDocumentIndex)
                .distinct()
                .limit(MAX_ISOLATED_DOCUMENTS + ONSET_DOCUMENTS)
                .toArray();
        int onsetDocument = IntStream.rangeClosed(0, documents.length - ONSET_DOCUMENTS)
                .filter(index ->
                        getDocumentDay(documents[index + ONSET_DOCUMENTS - 1]) - getDocumentDay(documents[index])
                                <= ONSET_DAYS)
                .map(index -> documents[index])
                .findFirst()
                .orElse(0);
        return Arrays.stream(uses)
                .filter(use -> prematureWordCounts[CodedCorpus.getDocumentIndex(use)] < MIN_PREMATURE_WORDS
                        && !isSpliced(use)
                        && (CodedCorpus.getDocumentIndex(use) >= onsetDocument
                                || getDocumentDay(onsetDocument) - getDay(use) <= ONSET_DAYS
                                || fitsDocument(use)))
                .findFirst();
    }

    private boolean isSpliced(long use) {
        DatedDocument document = corpus.getDocumentAt(use);
        int sentence = CodedCorpus.getSentence(use);
        return IntStream.rangeClosed(Math.max(0, sentence - SPLICED_SENTENCE_COUNT), sentence)
                .anyMatch(index -> JOINED_WORDS
                        .matcher(corpus.readText(document, index))
                        .results()
                        .anyMatch(this::isAccidentalJoin));
    }

    /** A name such as "YouTube" is frequent. An accident is much rarer than the capitalized word that it starts with. */
    private boolean isAccidentalJoin(MatchResult match) {
        long joinedCount = Math.max(1, countTokens(match.group()));
        return Character.isUpperCase(match.group().codePointAt(0))
                && joinedCount * Math.min(joinedCount, MAX_JOIN_RATIO) < countTokens(match.group(1));
    }

    private int countTokens(String form) {
        int lemmaId = corpus.lemmas.findId(Word.normalize(form));
        return lemmaId == LemmaTable.RARE_LEMMA ? 0 : frequencies.getTokenCount(lemmaId);
    }

    /** Tests whether the sentence of {@code use} shares topical words, the word itself included, with the rest of its document. */
    private boolean fitsDocument(long use) {
        IntSet topicalWords = new IntOpenHashSet();
        IntArrayList codes = corpus.readSentenceAt(use);
        for (int token = 0; token < codes.size(); token++) {
            int lemmaId = LemmaTable.getLemmaId(codes.getInt(token));
            if (LemmaTable.isContent(codes.getInt(token))
                    && lemmaId != LemmaTable.RARE_LEMMA
                    && frequencies.getTotalFrequency(lemmaId)
                            <= MAX_TOPICAL_WORD_SHARE * corpus.getDocuments().size()) {
                topicalWords.add(lemmaId);
            }
        }
        int topicalWordCount = topicalWords.size();
        DatedDocument document = corpus.getDocumentAt(use);
        long sentenceId = document.getSentenceId(CodedCorpus.getSentence(use));
        for (int sentence = 0; sentence < document.getSentenceCount(); sentence++) {
            if (document.getSentenceId(sentence) != sentenceId) {
                corpus.readSentence(CodedCorpus.getDocumentIndex(use), sentence)
                        .forEach((int code) -> topicalWords.remove(LemmaTable.getLemmaId(code)));
            }
        }
        return topicalWordCount - topicalWords.size() >= MIN_SHARED_WORDS;
    }

    private int getDocumentDay(int document) {
        return corpus.getDocuments().get(document).getDay();
    }

    private int getDay(long use) {
        return corpus.getDocumentAt(use).getDay();
    }
}
