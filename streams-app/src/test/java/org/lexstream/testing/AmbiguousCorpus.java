package org.lexstream.testing;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.lexstream.lexicon.query.ResultJson;
import org.lexstream.protocol.Tables;
import org.lexstream.protocol.Topic;
import org.lexstream.replica.ReplicaReader;
import org.lexstream.text.Word;
import org.lexstream.text.WordClass;

/** Documents of {@link SyntheticCorpus} in which {@link #WORD} has two senses: the first topic and the fourth. */
public final class AmbiguousCorpus {
    public static final Word WORD = new Word("zorb", WordClass.NOUN);

    private AmbiguousCorpus() {}

    /** Returns the documents by id. Each has 25 other sentences, and up to three with the word in one sense. */
    public static Map<String, List<SyntheticCorpus.GeneratedSentence>> generateDocuments(long seed, int count) {
        SyntheticCorpus corpus = new SyntheticCorpus(seed);
        Map<String, List<SyntheticCorpus.GeneratedSentence>> documents = new TreeMap<>();
        for (int index = 0; index < count; index++) {
            List<SyntheticCorpus.GeneratedSentence> sentences = new ArrayList<>(corpus.generateSentences(25));
            sentences.addAll(corpus.generateSentencesWith(WORD.lemma(), index % 3 == 0 ? 3 : 0, 3));
            documents.put("doc-" + seed + "-" + index, sentences);
        }
        return documents;
    }

    /** Returns one line for the senses of each word and one for each tagger, as they are stored. */
    public static List<String> exportSenses(ReplicaReader replica) {
        List<String> lines = new ArrayList<>();
        replica.getTable(Tables.SENSES).forEach((_, senses) -> lines.add(ResultJson.toJson(senses)));
        replica.getTable(Tables.SENSE_TAGGERS.withRawValues())
                .forEach((word, tagger) -> lines.add(
                        "tagger of " + word + ": " + Base64.getEncoder().encodeToString(tagger)));
        return lines;
    }

    /** Returns {@link #exportSenses} of a lexicon on one partition that has received only {@code documents}. */
    public static List<String> exportExpectedSenses(
            Map<String, List<SyntheticCorpus.GeneratedSentence>> documents, Path directory, String... settings) {
        try (TopologyTestHarness harness = new TopologyTestHarness(directory, settings)) {
            documents.forEach(
                    (id, sentences) -> harness.send(Topic.SENTENCES, id, SyntheticCorpus.createDocument(sentences)));
            harness.runRefresh();
            List<String> lines = exportSenses(harness.getLexicon().getReplica());
            assertThat(lines).anyMatch(line -> line.startsWith("tagger of " + WORD));
            return lines;
        }
    }
}
