package org.lexstream.lexicon;

import java.nio.file.Path;
import java.util.function.Supplier;
import org.lexstream.conceptual.antonymy.ConceptQueries;
import org.lexstream.conceptual.learning.ConceptSpace;
import org.lexstream.config.Manifest;
import org.lexstream.config.Settings;
import org.lexstream.lexicon.export.LexiconExporter;
import org.lexstream.lexicon.query.AliasFinder;
import org.lexstream.lexicon.query.CollocationFinder;
import org.lexstream.lexicon.query.ConceptLookup;
import org.lexstream.lexicon.query.ConcordanceFinder;
import org.lexstream.lexicon.query.ContributionExplainer;
import org.lexstream.lexicon.query.DecisionFinder;
import org.lexstream.lexicon.query.Disambiguator;
import org.lexstream.lexicon.query.DocumentFinder;
import org.lexstream.lexicon.query.ExampleFinder;
import org.lexstream.lexicon.query.LexiconStatus;
import org.lexstream.lexicon.query.LexiconView;
import org.lexstream.lexicon.query.PairExplainer;
import org.lexstream.lexicon.query.QueryExpander;
import org.lexstream.lexicon.query.ReviewQueue;
import org.lexstream.lexicon.query.SenseFinder;
import org.lexstream.lexicon.query.SuggestionFinder;
import org.lexstream.lexicon.query.TrendReporter;
import org.lexstream.lexicon.query.WordAnswerer;
import org.lexstream.lexicon.query.WordComparer;
import org.lexstream.lexicon.query.WordLookup;
import org.lexstream.replica.ConceptSpaces;
import org.lexstream.replica.ReplicaReader;
import org.lexstream.replica.ReplicaViews;

/**
 * Entry point for all queries on a lexicon. Each capability is a class of its own, reached through one accessor. Queries
 * read the local replica and need no broker. Thread-safe.
 *
 * <p>Query classes that cache results are fields, so a process should keep one reader. The stateless ones are created on
 * access, so that a command loads only the classes that it uses.
 */
public final class LexiconReader {
    private final LexiconView view;
    private final Supplier<Settings> settings;
    private final Supplier<ConceptSpace> conceptSpace;
    private final Supplier<ReplicaViews> replicaViews;
    private final WordAnswerer wordAnswerer;
    private final PairExplainer pairExplainer;
    private final ReviewQueue reviewQueue;
    private final TrendReporter trendReporter;
    private final SenseFinder senseFinder;

    private LexiconReader(
            LexiconView view,
            Supplier<Settings> settings,
            Supplier<ConceptSpace> conceptSpace,
            Supplier<ReplicaViews> replicaViews) {
        this.view = view;
        this.senseFinder = new SenseFinder(view);
        this.settings = settings;
        this.conceptSpace = conceptSpace;
        this.replicaViews = replicaViews;
        this.wordAnswerer = new WordAnswerer(view, conceptSpace);
        this.pairExplainer = new PairExplainer(view, conceptSpace);
        this.reviewQueue = new ReviewQueue(view, pairExplainer);
        this.trendReporter = new TrendReporter(view, conceptSpace, senseFinder);
    }

    /** Creates the reader of a running instance, which keeps {@code views} up to date. */
    public static LexiconReader forInstance(ReplicaViews views) {
        return new LexiconReader(
                new LexiconView(views.getReader()),
                views::getSettings,
                () -> views.getConcepts().getSpace(),
                () -> views);
    }

    /**
     * Creates the reader of a single command. The concept space and the neighbor index are loaded from {@code replica}
     * each time a query needs them.
     *
     * @param userSettings must not conflict with the manifest
     * @param cacheDirectory location of the WordNet vector cache
     */
    public static LexiconReader forCommand(ReplicaReader replica, Settings userSettings, Path cacheDirectory) {
        LexiconView view = new LexiconView(replica);
        Supplier<Settings> settings = () -> Manifest.of(view.getSettings()).mergeWith(userSettings);
        return new LexiconReader(
                view,
                settings,
                () -> ConceptSpaces.createCurrentSpace(settings.get(), cacheDirectory, replica),
                () -> new ReplicaViews(replica, view.getSettings()).load());
    }

    /** Returns access by key to entries, profiles, decisions and documents. */
    public LexiconView getView() {
        return view;
    }

    /** Returns the settings of the lexicon, merged with those of this process. */
    public Settings getSettings() {
        return settings.get();
    }

    public LexiconStatus getStatus() {
        return LexiconStatus.of(view);
    }

    public WordLookup getWords() {
        return new WordLookup(view);
    }

    public WordAnswerer getAnswers() {
        return wordAnswerer;
    }

    public AliasFinder getAliases() {
        return new AliasFinder(view);
    }

    public SenseFinder getSenses() {
        return senseFinder;
    }

    public Disambiguator createDisambiguator() {
        return new Disambiguator(view);
    }

    public QueryExpander getQueryExpander() {
        return new QueryExpander(view);
    }

    /** Blocks until the concept space is loaded. */
    public WordComparer createComparer() {
        return new WordComparer(view, conceptSpace.get());
    }

    public SuggestionFinder getSuggestions() {
        return new SuggestionFinder(view);
    }

    public ExampleFinder getExamples() {
        return new ExampleFinder(view);
    }

    public ConcordanceFinder getConcordance() {
        return new ConcordanceFinder(view, senseFinder);
    }

    public CollocationFinder getCollocations() {
        return new CollocationFinder(view);
    }

    public PairExplainer getPairExplainer() {
        return pairExplainer;
    }

    public ContributionExplainer getContributionExplainer() {
        return new ContributionExplainer(getWords(), replicaViews.get(), conceptSpace);
    }

    /** Returns the concept and antonym queries. Blocks until the concept space is loaded. */
    public ConceptQueries getConcepts() {
        return ConceptLookup.createQueries(view, conceptSpace.get());
    }

    public TrendReporter getTrends() {
        return trendReporter;
    }

    public ReviewQueue getReviewQueue() {
        return reviewQueue;
    }

    public DecisionFinder getDecisions() {
        return new DecisionFinder(view);
    }

    public DocumentFinder getDocuments() {
        return new DocumentFinder(view);
    }

    public LexiconExporter getExporter() {
        return new LexiconExporter(view);
    }

    /** Returns the concept space. Blocks until it is loaded. */
    public ConceptSpace loadConceptSpace() {
        return conceptSpace.get();
    }

    /** Returns the in-memory views, for code that reruns the ranking on the neighbor index. */
    public ReplicaViews loadReplicaViews() {
        return replicaViews.get();
    }
}
