package org.lexstream.lexicon.export;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.StringWriter;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.lexstream.avro.Entry;
import org.lexstream.lexicon.query.LexiconView;
import org.lexstream.lexicon.query.ResultJson;
import org.lexstream.protocol.Tables;
import org.lexstream.testing.InMemoryReplica;
import org.lexstream.text.Word;
import org.lexstream.text.WordClass;

class LexiconExporterTest {
    private final InMemoryReplica replica = new InMemoryReplica();

    private String export(ExportFormat format) throws IOException {
        StringWriter out = new StringWriter();
        new LexiconExporter(new LexiconView(replica)).write(format, out);
        return out.toString();
    }

    @Test
    void tsvIsSortedByClassAndLemmaWithSixDecimals() throws IOException {
        replica.putEntry(new Word("boat", WordClass.NOUN), 20, Map.of(), "ship");
        Word adjective = new Word("large", WordClass.ADJ);
        Entry entry = replica.putEntry(adjective, 20, Map.of(), "big", "huge", "vast");
        entry.getNeighbors().get(0).setCosine(-0.0625f);
        entry.getNeighbors().get(1).setCosine(-1e-9f);
        replica.put(Tables.ENTRIES, adjective, entry);

        assertThat(export(ExportFormat.TSV).lines())
                .containsExactly(
                        "entry\tpos\trank\tneighbor\tscore\tcosine\tinitial_rank\trelation",
                        "large\tADJ\t1\tbig\t1.000000\t-0.062500\t1\trelated",
                        "large\tADJ\t2\thuge\t0.500000\t0.000000\t2\trelated",
                        "large\tADJ\t3\tvast\t0.333333\t0.250000\t3\trelated",
                        "boat\tNOUN\t1\tship\t1.000000\t0.250000\t1\trelated");
    }

    @Test
    void jsonLinesOmitOnlyTheVersionField() throws IOException {
        Entry entry = replica.putEntry(new Word("version", WordClass.NOUN), 20, Map.of(), "édition 𝒜");

        assertThat(export(ExportFormat.JSONL))
                .isEqualTo(ResultJson.toJson(entry).replace(",\"version\":7", "") + "\n")
                .startsWith("{\"lemma\":\"version\",\"pos\":\"NOUN\",\"frequency\":20,\"forms\":[],")
                .doesNotContain("\"version\":");
    }
}
