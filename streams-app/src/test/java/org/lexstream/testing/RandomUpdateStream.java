package org.lexstream.testing;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import org.lexstream.avro.Document;
import org.lexstream.testing.SyntheticCorpus.GeneratedSentence;

/** A seeded stream of records that repeat, replace and withdraw each other, and share sentences. */
public final class RandomUpdateStream {
    /** One record; null sentences withdraw the key. */
    public record Update(String key, List<GeneratedSentence> sentences) {
        public Document toDocument() {
            return sentences == null ? null : SyntheticCorpus.createDocument(sentences);
        }
    }

    private final List<Update> updates = new ArrayList<>();
    private final Map<String, List<GeneratedSentence>> inForce = new TreeMap<>();

    public RandomUpdateStream(long seed, int length) {
        Random random = new Random(seed);
        SyntheticCorpus corpus = new SyntheticCorpus(seed);
        List<GeneratedSentence> seen = new ArrayList<>(corpus.generateSentences(5));
        for (int i = 0; i < length; i++) {
            String key = "doc" + random.nextInt(length / 3) + (random.nextInt(4) == 0 ? "#" + random.nextInt(3) : "");
            List<GeneratedSentence> old = inForce.getOrDefault(key, List.of());
            List<GeneratedSentence> sentences =
                    new ArrayList<>(random.nextBoolean() ? old.subList(0, old.size() / 2) : List.of());
            sentences.addAll(corpus.generateSentences(1 + random.nextInt(30)));
            random.ints(random.nextInt(6), 0, seen.size()).forEach(copied -> sentences.add(seen.get(copied)));
            seen.addAll(sentences);
            int kind = random.nextInt(8);
            addUpdate(key, kind == 0 ? null : kind == 1 && !old.isEmpty() ? old : sentences);
        }
        // Half of what stands is withdrawn at the end, which leaves reservoirs short.
        List.copyOf(inForce.keySet()).stream()
                .filter(key -> seed % 2 == 0 && random.nextBoolean())
                .forEach(key -> addUpdate(key, null));
    }

    private void addUpdate(String key, List<GeneratedSentence> sentences) {
        updates.add(new Update(key, sentences));
        inForce.compute(key, (same, old) -> sentences);
    }

    public List<Update> getUpdates() {
        return updates;
    }

    /** The records that stand at the end, by key. */
    public Map<String, List<GeneratedSentence>> getActiveRecords() {
        return inForce;
    }

    public List<GeneratedSentence> getActiveSentences() {
        return inForce.values().stream().flatMap(List::stream).toList();
    }
}
