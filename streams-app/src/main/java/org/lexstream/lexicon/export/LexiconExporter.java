package org.lexstream.lexicon.export;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.util.function.Function;
import org.lexstream.avro.Entry;
import org.lexstream.lexicon.query.LexiconView;
import org.lexstream.lexicon.query.ResultJson;
import org.lexstream.protocol.Tables;
import org.lexstream.serde.Keys;
import org.lexstream.synonyms.SynonymRuleOptions;
import org.lexstream.synonyms.SynonymRules;
import org.lexstream.synonyms.SynonymTable;

/** Exports a whole lexicon. No format contains timestamps or versions, so equal lexicons give equal bytes. */
public final class LexiconExporter {
    private final LexiconView view;

    public LexiconExporter(LexiconView view) {
        this.view = view;
    }

    /** Writes the lexicon to {@code out} without flushing it. {@link ExportFormat#SOLR} uses the default options. */
    public void write(ExportFormat format, Writer out) throws IOException {
        switch (format) {
            case TSV -> {
                out.write(TsvFormatter.HEADER);
                writeEntries(TsvFormatter::formatRows, out);
            }
            case JSONL -> writeEntries(entry -> ResultJson.toJsonWithout(entry, "version") + '\n', out);
            case SOLR ->
                out.write(buildSynonymRules(view.getDefaultRuleOptions()).toFileContent());
            case WORD2VEC -> Word2VecExporter.write(view, out);
            case EMBEDDINGS -> EmbeddingExporter.write(view, out);
        }
    }

    /** Builds the search synonym rules with the code that the sink connector uses. */
    public SynonymRules buildSynonymRules(SynonymRuleOptions options) {
        SynonymTable table = new SynonymTable(options);
        view.forEachEntry(entry -> table.put(Keys.entry(entry.getLemma(), entry.getPos()), entry));
        view.getReplica().getTable(Tables.ALIAS_GROUPS).forEach(table::putAliasGroup);
        return table.buildRules();
    }

    private void writeEntries(Function<Entry, String> formatEntry, Writer out) {
        view.forEachEntry(entry -> {
            try {
                out.write(formatEntry.apply(entry));
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        });
    }
}
