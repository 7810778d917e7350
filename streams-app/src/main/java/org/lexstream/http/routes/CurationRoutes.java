package org.lexstream.http.routes;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import okhttp3.MediaType;
import org.lexstream.avro.Action;
import org.lexstream.avro.Decision;
import org.lexstream.avro.Definition;
import org.lexstream.avro.Pos;
import org.lexstream.avro.Relation;
import org.lexstream.codec.Decisions;
import org.lexstream.http.ApiRequest;
import org.lexstream.http.ApiResponse;
import org.lexstream.http.HttpException;
import org.lexstream.http.QueryParameter;
import org.lexstream.http.Route;
import org.lexstream.lexicon.admin.CurationService;
import org.lexstream.lexicon.admin.DecisionCsv;
import org.lexstream.lexicon.admin.DecisionOutcome;
import org.lexstream.lexicon.admin.DecisionRequest;
import org.lexstream.lexicon.admin.DefinitionService;
import org.lexstream.lexicon.admin.KeyedDecision;
import org.lexstream.lexicon.query.DecisionFinder;
import org.lexstream.lexicon.query.LexiconView;
import org.lexstream.lexicon.query.ReviewQueue;
import org.lexstream.lexicon.query.RuleFinder;
import org.lexstream.text.WordClass;

/** Maintainers' decisions and definitions, and the review queue. A write returns once the lists reflect it. */
record CurationRoutes(ServiceHolder service) {
    private static final String CSV = "text/csv";
    private static final String DEFAULT_AUTHOR = "http";
    private static final int DEFAULT_QUEUE_LIMIT = 20;

    private static final QueryParameter<Action> ACTION = QueryParameter.ofEnum(
                    "action", "The type of decision.", Action.class)
            .asRequired();
    private static final QueryParameter<String> WORD = QueryParameter.ofText(
                    "word", "The word, the incorrect lemma or the pattern.")
            .asRequired();
    private static final QueryParameter<String> OTHER =
            QueryParameter.ofText("other", "The neighbor, or the correct lemma.");
    private static final QueryParameter<Pos> POS =
            QueryParameter.ofEnum("pos", "The word class (default: all).", Pos.class);
    private static final QueryParameter<Relation> RELATION =
            QueryParameter.ofEnum("relation", "The label, for RELABEL.", Relation.class);
    private static final QueryParameter<Boolean> ONE_WAY =
            QueryParameter.ofBoolean("oneWay", "Apply the decision to the list of the word only.");
    private static final QueryParameter<String> AUTHOR =
            QueryParameter.ofText("author", "The author of the decision (default: " + DEFAULT_AUTHOR + ").");
    private static final QueryParameter<String> NOTE = QueryParameter.ofText("note", "The reason for the decision.");
    private static final QueryParameter<Boolean> REPLACE = QueryParameter.ofBoolean(
            "replace", "If false, a decision that differs from one in force gets status 409 (default: true).");
    private static final QueryParameter<String> VERSION = QueryParameter.ofText(
            "version", "The version of the decision. If another or none is in force, the status is 409.");
    private static final QueryParameter<String> WORD_FILTER =
            QueryParameter.ofText("word", "Only decisions and definitions on this word.");
    private static final QueryParameter<String> KEY = QueryParameter.ofText(
                    "key", "The key of a decision, or the id of a definition.")
            .asRequired();

    private static final QueryParameter<Pos> DEFINITION_POS =
            QueryParameter.ofEnum("pos", "The word class.", Pos.class).asRequired();
    private static final QueryParameter<String> GLOSS = QueryParameter.ofText("gloss", "The definition.");
    private static final QueryParameter<String> SYNONYMS =
            QueryParameter.ofText("synonyms", "Synonyms in this sense, separated by commas.");
    private static final QueryParameter<String> ANTONYMS =
            QueryParameter.ofText("antonyms", "Antonyms in this sense, separated by commas.");
    private static final QueryParameter<Integer> SENSE =
            QueryParameter.ofInteger("sense", "The sense to replace (default: add one).", 1, 1_000);

    private static final QueryParameter<WordClass> QUEUE_POS = QueryParameter.ofEnum(
            "pos", "The word class (default: all, but of PROPN only likely aliases).", WordClass.class);
    private static final QueryParameter<Integer> SKIP =
            QueryParameter.ofInteger("skip", "The number of pairs to skip.", 0, 5_000);
    private static final QueryParameter<Integer> LIMIT = QueryParameter.ofInteger(
            "limit", "The maximum number of pairs (default: " + DEFAULT_QUEUE_LIMIT + ").", 1, 200);

    record CurationResponse(List<KeyedDecision> decisions, Map<String, Definition> definitions) {}

    /**
     * The result of a decision or an import.
     *
     * @param decisions those that were written; for a single decision, also one that was in force already
     * @param warnings the notices of all outcomes
     * @param summary the number of outcomes of each status
     */
    record DecisionsResponse(
            List<KeyedDecision> decisions, List<String> warnings, List<DecisionOutcome> outcomes, String summary) {
        static DecisionsResponse of(List<DecisionOutcome> outcomes) {
            return new DecisionsResponse(
                    outcomes.stream()
                            .filter(outcome -> outcome.wasRecorded() || outcome.line() == null)
                            .flatMap(outcome -> Stream.ofNullable(outcome.decision()))
                            .toList(),
                    outcomes.stream()
                            .flatMap(outcome -> outcome.listNotices().stream())
                            .toList(),
                    outcomes,
                    DecisionOutcome.summarizeRows(outcomes));
        }
    }

    record RulesResponse(List<String> rules) {}

    record ReviewQueueResponse(List<ReviewQueue.Item> pairs) {}

    List<Route> createRoutes() {
        return List.of(
                Route.get(
                                "/api/curation",
                                "The current decisions, oldest first, and maintainers' definitions.",
                                WORD_FILTER)
                        .respondWithJson(CurationResponse.class, this::listCuration),
                Route.post(
                                "/api/curation",
                                "Record a decision on a pair or a word, and report its effect.",
                                ACTION,
                                WORD,
                                OTHER,
                                POS,
                                RELATION,
                                ONE_WAY,
                                AUTHOR,
                                NOTE,
                                REPLACE)
                        .respondWithJson(DecisionsResponse.class, this::recordDecision),
                Route.delete(
                                "/api/curation",
                                "Undo a decision and restore what it replaced, or delete a definition.",
                                KEY,
                                VERSION)
                        .respondWithJson(CurationService.UndoResult.class, this::undoDecision),
                Route.get("/api/curation/rules", "The default search rules between the words of a decision.", KEY)
                        .respondWithJson(RulesResponse.class, this::findRules),
                Route.post(
                                "/api/curation/definition",
                                "Add a sense to a word.",
                                WORD,
                                DEFINITION_POS,
                                GLOSS,
                                SYNONYMS,
                                ANTONYMS,
                                SENSE)
                        .respondWithJson(DefinitionService.DefinitionResult.class, this::addDefinition),
                Route.post(
                                "/api/curation/term",
                                "Give a term an entry, and wait for the full refresh that counts it.",
                                WORD,
                                DEFINITION_POS)
                        .respondWithJson(
                                DefinitionService.DeclaredTerm.class,
                                request -> service.getAdmin()
                                        .getDefinitions()
                                        .declareTerm(request.getParameter(WORD), request.getParameter(DEFINITION_POS))),
                Route.get("/api/curation/table", "The decisions as CSV.").respondWith(CSV, _ -> exportTable()),
                Route.post(
                                "/api/curation/table",
                                "Record the decisions of a CSV file. Each row gets an outcome.",
                                AUTHOR)
                        .withTextBody(CSV)
                        .respondWithJson(DecisionsResponse.class, this::importTable),
                Route.get(
                                "/api/queue",
                                "The pairs with the highest review priority, with their evidence.",
                                QUEUE_POS,
                                SKIP,
                                LIMIT)
                        .asScan()
                        .respondWithJson(ReviewQueueResponse.class, this::listReviewQueue));
    }

    private CurationResponse listCuration(ApiRequest request) {
        DecisionFinder finder = service.getReader().getDecisions();
        Optional<String> word = request.findParameter(WORD_FILTER);
        List<Decision> decisions = finder.findDecisionsAndPatterns(word.stream().toList(), null);
        return new CurationResponse(
                decisions.stream().map(KeyedDecision::of).toList(), finder.findDefinitions(word.orElse("")));
    }

    private DecisionsResponse recordDecision(ApiRequest request) throws InterruptedException {
        Decision requested = Decisions.of(
                request.getParameter(ACTION),
                request.getParameter(WORD),
                request.findParameter(OTHER).orElse(null),
                request.findParameter(POS).orElse(null));
        requested.setRelation(request.findParameter(RELATION).orElse(null));
        requested.setOneWay(request.findParameter(ONE_WAY).orElse(false));
        requested.setNote(request.findParameter(NOTE).orElse(null));
        return DecisionsResponse.of(List.of(service.getAdmin()
                .getCuration()
                .recordDecision(
                        requested,
                        getAuthor(request),
                        request.findParameter(REPLACE).orElse(true))));
    }

    private DecisionsResponse importTable(ApiRequest request) throws IOException, InterruptedException {
        MediaType type = MediaType.parse(request.findHeader("Content-Type").orElse(""));
        List<DecisionRequest> rows = DecisionCsv.read(
                new ByteArrayInputStream(request.readBody()), type == null ? null : type.charset(), "the table");
        return DecisionsResponse.of(service.getAdmin().getCuration().importDecisions(rows, getAuthor(request)));
    }

    private static String getAuthor(ApiRequest request) {
        return request.findParameter(AUTHOR).orElse(DEFAULT_AUTHOR);
    }

    private CurationService.UndoResult undoDecision(ApiRequest request) throws InterruptedException {
        return service.getAdmin()
                .undoByKey(
                        request.getParameter(KEY),
                        request.findParameter(VERSION).orElse(null));
    }

    private RulesResponse findRules(ApiRequest request) {
        LexiconView view = service.getReader().getView();
        String key = request.getParameter(KEY);
        return view.findDecision(key)
                .map(decision -> new RulesResponse(new RuleFinder(view).findRules(decision)))
                .orElseThrow(() -> new HttpException(404, "the decision '%.200s' is not in force".formatted(key)));
    }

    private DefinitionService.DefinitionResult addDefinition(ApiRequest request) throws InterruptedException {
        Definition definition = new Definition(
                request.getParameter(WORD),
                request.getParameter(DEFINITION_POS),
                request.findParameter(GLOSS).orElse(""),
                parseWordList(request, SYNONYMS),
                parseWordList(request, ANTONYMS),
                List.of(),
                List.of(),
                1);
        return service.getAdmin()
                .getDefinitions()
                .addSense(definition, request.findParameter(SENSE).orElse(null));
    }

    /** Splits the value of {@code parameter} at commas and line breaks. */
    private static List<String> parseWordList(ApiRequest request, QueryParameter<String> parameter) {
        return request.findParameter(parameter)
                .orElse("")
                .replace(',', '\n')
                .lines()
                .map(String::strip)
                .filter(word -> !word.isEmpty())
                .toList();
    }

    private ApiResponse exportTable() throws IOException {
        StringBuilder table = new StringBuilder();
        DecisionCsv.write(service.getReader().getDecisions().findDecisions(List.of(), null), table);
        return ApiResponse.ofText(CSV, table.toString())
                .withHeader("Content-Disposition", "attachment; filename=\"decisions.csv\"");
    }

    private ReviewQueueResponse listReviewQueue(ApiRequest request) {
        return new ReviewQueueResponse(service.getReader()
                .getReviewQueue()
                .getItems(
                        request.findParameter(QUEUE_POS).orElse(null),
                        request.findParameter(SKIP).orElse(0),
                        request.findParameter(LIMIT).orElse(DEFAULT_QUEUE_LIMIT)));
    }
}
