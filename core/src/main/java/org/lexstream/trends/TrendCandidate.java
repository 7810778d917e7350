package org.lexstream.trends;

import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.lexstream.io.Hashes;
import org.lexstream.text.Word;

/** A word that passed the frequency thresholds, and the {@link CodedCorpus} positions that a scan collects for it. */
final class TrendCandidate {
    private static final int PERIOD_SAMPLE_SIZE = 150;
    private static final int PAST_SAMPLE_SIZE = 300;
    private static final int MAX_USES_PER_DOCUMENT = 4;

    final Word word;
    final int lemmaId;

    /** The uses in prose in a deterministic Bernoulli sample of the documents of the past. */
    final LongArrayList pastSample = new LongArrayList();

    final LongArrayList periodSample = new LongArrayList();

    /** Every use, copies included, if the word may be new or surging. */
    final @Nullable LongArrayList allUses;

    private final long seed;
    private final double pastRate;
    private final double periodRate;
    private int sampledPeriodDocumentCount;
    private int currentDocument = -1;
    private int remainingUses;

    TrendCandidate(Word word, int lemmaId, DocumentFrequencies frequencies, boolean mayEmerge) {
        this.word = word;
        this.lemmaId = lemmaId;
        allUses = mayEmerge ? new LongArrayList() : null;
        seed = Hashes.of(word.lemma());
        pastRate = PAST_SAMPLE_SIZE / (frequencies.getFrequency(lemmaId, TimeSlice.PAST) + 1.0);
        periodRate = PERIOD_SAMPLE_SIZE / (frequencies.getFrequency(lemmaId, TimeSlice.PERIOD) + 1.0);
    }

    /** Fills {@code candidates} in one scan. */
    static void collectUses(List<TrendCandidate> candidates, CodedCorpus corpus, TrendPeriod period) {
        @Nullable TrendCandidate[] candidatesByLemmaId = new TrendCandidate[corpus.lemmas.size()];
        candidates.forEach(candidate -> candidatesByLemmaId[candidate.lemmaId] = candidate);
        corpus.scan(new CodedCorpus.UseVisitor() {
            private TimeSlice slice = TimeSlice.PAST;
            private long documentHash;
            private boolean isEvidence;
            private boolean isProse;

            @Override
            public void startSentence(int document, int sentence, boolean isCopy) {
                DatedDocument dated = corpus.getDocuments().get(document);
                if (sentence == 0) {
                    slice = TimeSlice.of(dated, period);
                    documentHash = Hashes.of(dated.getId());
                }
                isEvidence = !isCopy && slice != TimeSlice.LATER;
                isProse = dated.isProse(sentence);
            }

            @Override
            public void visitUse(int code, long position) {
                TrendCandidate candidate = candidatesByLemmaId[LemmaTable.getLemmaId(code)];
                if (candidate != null && candidate.allUses != null) {
                    candidate.allUses.add(position);
                }
                if (candidate != null && isEvidence) {
                    candidate.sampleUse(position, slice == TimeSlice.PERIOD, documentHash, isProse);
                }
            }
        });
    }

    private void sampleUse(long position, boolean isInPeriod, long documentHash, boolean isProse) {
        if (CodedCorpus.getDocumentIndex(position) != currentDocument) {
            currentDocument = CodedCorpus.getDocumentIndex(position);
            double uniform = (Hashes.mix(seed, documentHash) >>> 11) * 0x1p-53;
            boolean isSampled = uniform < (isInPeriod ? periodRate : pastRate);
            remainingUses = isSampled ? MAX_USES_PER_DOCUMENT : 0;
            sampledPeriodDocumentCount += isSampled && isInPeriod ? 1 : 0;
        }
        if (remainingUses > 0 && isProse) {
            remainingUses--;
            (isInPeriod ? periodSample : pastSample).add(position);
        }
    }

    /** Includes the documents that have the word only outside prose. */
    int getSampledPeriodDocumentCount() {
        return sampledPeriodDocumentCount;
    }
}
