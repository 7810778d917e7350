package org.lexstream.cli;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.lexstream.io.Plurals;
import org.lexstream.text.Word;
import org.lexstream.text.WordClass;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** A query on any word or phrase of the documents, whether or not it has an entry. */
abstract class PhraseCommand extends LexiconCommand {
    @Parameters(
            arity = "1..*",
            paramLabel = "WORD",
            description = "A lemma or an attested form, or the words of a phrase.")
    List<String> words;

    @Option(names = "--pos", description = "Restrict to this word class: ${COMPLETION-CANDIDATES}.")
    @Nullable
    WordClass pos;

    final String getText() {
        return String.join(" ", words);
    }

    static String formatWord(String displayForm, @Nullable WordClass wordClass) {
        return wordClass == null ? displayForm : displayForm + " (" + wordClass + ")";
    }

    static String formatUseCount(long count) {
        return Plurals.formatCount(count, "use");
    }

    final void printOtherLemmas(List<String> otherLemmas) {
        if (!otherLemmas.isEmpty()) {
            printLine("'%s' is also a form of: %s", Word.cleanText(getText()), String.join(", ", otherLemmas));
        }
    }
}
