package org.lexstream.benchmark;

import it.unimi.dsi.fastutil.objects.Object2IntOpenHashMap;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import org.lexstream.avro.Document;
import org.lexstream.avro.Sentence;
import org.lexstream.avro.Token;
import org.lexstream.io.Hashes;
import org.lexstream.text.Upos;

/**
 * Generates synthetic documents from real ones, with distinct sentences and a realistic vocabulary growth. About a
 * third of the content words are replaced by a recent word with the same tag. In copy k, a share of the rare words
 * proportional to 1 / sqrt(k) is renamed, which follows Heaps's law.
 */
final class DocumentMutator {
    private static final double SUBSTITUTION_PROBABILITY = 0.35;
    private static final int MAX_RARE_FREQUENCY = 10;
    private static final int MAX_POOL_SIZE = 4_096;

    private final Object2IntOpenHashMap<String> frequencyByForm = new Object2IntOpenHashMap<>();
    private final Map<String, List<Token>> tokenPoolsByTag = new HashMap<>();
    private final Random random = new Random(1);

    DocumentMutator(BenchmarkCorpus corpus) {
        corpus.forEachDocument((key, document) -> {
            document.getSentences()
                    .forEach(sentence ->
                            sentence.getTokens().forEach(token -> frequencyByForm.addTo(token.getForm(), 1)));
            return true;
        });
    }

    /** Modifies {@code document} in place and returns it. {@code copyNumber} starts at 1. */
    Document mutate(Document document, int copyNumber) {
        for (Sentence sentence : document.getSentences()) {
            sentence.setText(null);
            for (Token token : sentence.getTokens()) {
                Upos upos = Upos.of(token.getUpos());
                if (upos != null && upos.isContent()) {
                    mutate(token, copyNumber);
                }
            }
        }
        return document;
    }

    private void mutate(Token token, int copyNumber) {
        boolean isRenamed =
                Math.floorMod(Hashes.mix(token.getForm().hashCode(), copyNumber), 1000) < 500 / Math.sqrt(copyNumber);
        if (isRenamed && frequencyByForm.getInt(token.getForm()) <= MAX_RARE_FREQUENCY) {
            token.setLemma(Objects.toString(token.getLemma(), token.getForm()) + copyNumber);
            token.setForm(token.getForm() + copyNumber);
        }
        List<Token> pool = tokenPoolsByTag.computeIfAbsent(token.getUpos() + token.getXpos(), _ -> new ArrayList<>());
        Token pooledToken = new Token(token.getForm(), token.getLemma(), "", null, null, null, true);
        if (pool.size() < MAX_POOL_SIZE) {
            pool.add(pooledToken);
        }
        if (random.nextDouble() < SUBSTITUTION_PROBABILITY) {
            Token replacement = pool.set(random.nextInt(pool.size()), pooledToken);
            token.setForm(replacement.getForm());
            token.setLemma(replacement.getLemma());
        }
    }
}
