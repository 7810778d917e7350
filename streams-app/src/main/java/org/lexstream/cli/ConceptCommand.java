package org.lexstream.cli;

import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.lexstream.conceptual.antonymy.ConceptQueries;
import org.lexstream.conceptual.antonymy.CorpusStatistics;
import org.lexstream.conceptual.learning.ConceptSpace;
import org.lexstream.lexicon.query.LexiconView;
import org.lexstream.replica.ConceptSpaces;
import org.lexstream.runtime.LexiconLocator;
import org.lexstream.runtime.LexiconSession;
import org.lexstream.text.WordClass;

/** A command that queries the concept space. Without a lexicon, it uses only the built-in dictionary. */
abstract class ConceptCommand extends LexiconCommand {
    private @Nullable LexiconView view;

    /** Returns the exit code. */
    abstract int runQueries(ConceptQueries queries) throws IOException;

    @Override
    final int execute() throws IOException, InterruptedException {
        LexiconLocator locator = lexiconOptions.createLocator();
        if (lexiconOptions.bootstrapServer == null && locator.dataDirectory().readConnection() == null) {
            getErr().println("there is no lexicon in " + lexiconOptions.dataDirectory
                    + "; using only the built-in dictionary");
            ConceptSpace space = ConceptSpaces.createBaseSpace(locator.userSettings(), getUserCacheDirectory());
            return runQueries(new ConceptQueries(space, CorpusStatistics.EMPTY));
        }
        try (LexiconSession session = LexiconSession.openForQueries(locator)) {
            view = session.getReader().getView();
            return runQueries(session.getReader().getConcepts());
        }
    }

    /** Returns {@code lemma} in its commonest casing. Valid during {@link #runQueries}. */
    final String findDisplayForm(String lemma, WordClass pos) {
        return view == null ? lemma : view.findDisplayForm(lemma, pos);
    }

    private static Path getUserCacheDirectory() {
        String configured = System.getenv().getOrDefault("XDG_CACHE_HOME", "");
        Path cacheRoot =
                configured.isEmpty() ? Path.of(System.getProperty("user.home"), ".cache") : Path.of(configured);
        return cacheRoot.resolve("lexstream");
    }
}
