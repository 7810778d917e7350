package org.lexstream.cli;

import java.util.Objects;
import org.lexstream.avro.Entry;
import org.lexstream.codec.EntryMapper;
import org.lexstream.lexicon.LexiconReader;
import org.lexstream.lexicon.query.Example;
import org.lexstream.lexicon.query.LookupResult;
import org.lexstream.text.Word;
import picocli.CommandLine.Command;

/** Prints example sentences of a word. */
@Command(description = "Show good example sentences of a word, with the word marked (with --json, 50 by default).")
final class ExamplesCommand extends WordQueryCommand {
    /** Every use of a word is a candidate, so the default of {@code --json} is not unlimited. */
    private static final int DEFAULT_JSON_LIMIT = 50;

    @Override
    void printAnswer(LexiconReader reader, String text, int maxCount) {
        if (json) {
            printJson(reader.getExamples().findExamples(text, pos, limit == null ? DEFAULT_JSON_LIMIT : maxCount));
            return;
        }
        LookupResult lookup = reader.getWords().findEntries(text, pos);
        if (lookup.reason() != null) {
            printLine("%s", lookup.reason());
        } else {
            printSections(lookup.entries(), entry -> printExamples(reader, entry, maxCount));
        }
    }

    private void printExamples(LexiconReader reader, Entry entry, int maxCount) {
        Word word = EntryMapper.toWord(entry.getLemma(), entry.getPos());
        printHeading(entry, reader.getView().findDisplayForm(word.lemma(), word.pos()));
        for (Example example : reader.getExamples().findExamples(word, maxCount)) {
            String location = Objects.requireNonNullElse(example.url(), example.document());
            String origin = example.source() == null ? location : example.source() + ", " + location;
            printLine("  %-10s  %s", Objects.toString(example.date(), "undated"), example.formatMarkedText());
            printLine("  %10s  %s", "", Word.cleanText(origin));
        }
    }
}
