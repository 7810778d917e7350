package org.lexstream.http.routes;

import static org.lexstream.http.routes.CommonParameters.DEFAULT_LIMIT;
import static org.lexstream.http.routes.CommonParameters.LIMIT;
import static org.lexstream.http.routes.CommonParameters.OTHER;
import static org.lexstream.http.routes.CommonParameters.POS;
import static org.lexstream.http.routes.CommonParameters.WORD;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.lexstream.avro.Entry;
import org.lexstream.http.ApiRequest;
import org.lexstream.http.QueryParameter;
import org.lexstream.http.Route;
import org.lexstream.io.BadInputException;
import org.lexstream.io.InputLimits;
import org.lexstream.lexicon.query.ExampleFinder;
import org.lexstream.lexicon.query.LookupResult;
import org.lexstream.lexicon.query.PairExplainer;
import org.lexstream.lexicon.query.Suggestion;
import org.lexstream.lexicon.query.WordAnswer;
import org.lexstream.lexicon.query.WordComparer;
import org.lexstream.ranking.FeatureContributions;
import org.lexstream.text.WordClass;

/** Queries on one word: entries, completions, examples, and the evidence behind its neighbors. */
record WordRoutes(ServiceHolder service) {
    private static final QueryParameter<String> PREFIX =
            QueryParameter.ofText("prefix", "The start of a lemma (default: the most frequent entries).");

    private static final int MAX_BATCH_WORDS = 1_000;

    record BatchLookupRequest(@Nullable List<@Nullable String> words) {}

    record BatchLookupResponse(List<WordEntries> results) {}

    /** @param reason why {@code word} has no entry */
    record WordEntries(
            String word, List<Entry> entries, @Nullable String reason) {}

    record SearchResponse(List<Suggestion> entries) {}

    record ReasonsResponse(List<FeatureContributions> neighbors) {}

    List<Route> createRoutes() {
        return List.of(
                Route.get(
                                "/api/entries",
                                "A word's entries with their neighbors, or suggestions and the dictionary's lists.",
                                WORD,
                                POS,
                                LIMIT)
                        .respondWithJson(WordAnswer.class, this::findEntries),
                Route.post("/api/lookup", "The entries of up to 1,000 words, in their order.", POS, LIMIT)
                        .withJsonBody(BatchLookupRequest.class)
                        .asRead()
                        .asScan()
                        .respondWithJson(BatchLookupResponse.class, this::findEntriesOfWords),
                Route.get("/api/similarity", "The similarity of any two words, from 0 to 1.", WORD, OTHER, POS)
                        .respondWithJson(WordComparer.Similarity.class, this::compareWords),
                Route.get("/api/search", "The most frequent entries that start with a prefix.", PREFIX, POS, LIMIT)
                        .respondWithJson(SearchResponse.class, this::findByPrefix),
                Route.get("/api/examples", "Dated sentences that use a word.", WORD, POS, LIMIT)
                        .respondWithJson(ExampleFinder.ExamplesResult.class, this::findExamples),
                Route.get("/api/explain", "The shared contexts and the classifier votes of a pair.", WORD, OTHER, POS)
                        .respondWithJson(PairExplainer.Explanation.class, this::explainPair),
                Route.get(
                                "/api/reasons",
                                "The contribution of each ranking feature to each neighbor of a word.",
                                WORD,
                                POS)
                        .respondWithJson(ReasonsResponse.class, this::computeContributions));
    }

    private WordAnswer findEntries(ApiRequest request) {
        return service.getReader()
                .getAnswers()
                .answerQuery(
                        request.getParameter(WORD),
                        request.findParameter(POS).orElse(null),
                        request.findParameter(LIMIT).orElse(Integer.MAX_VALUE));
    }

    private WordComparer.Similarity compareWords(ApiRequest request) {
        return service.getReader()
                .createComparer()
                .compareWords(
                        request.getParameter(WORD),
                        request.getParameter(OTHER),
                        request.findParameter(POS).orElse(null));
    }

    private BatchLookupResponse findEntriesOfWords(ApiRequest request) throws IOException {
        List<@Nullable String> words =
                request.readJsonBody(BatchLookupRequest.class).words();
        if (words == null) {
            throw new BadInputException("the body must be {\"words\": [...]}");
        }
        InputLimits.checkSize("the request", words.size(), MAX_BATCH_WORDS, "words");
        WordClass pos = request.findParameter(POS).orElse(null);
        int maxNeighbors = request.findParameter(LIMIT).orElse(Integer.MAX_VALUE);
        List<WordEntries> results = new ArrayList<>();
        for (String item : words) {
            String word = Objects.toString(item, "");
            LookupResult result = service.getReader().getWords().findEntries(word, pos, maxNeighbors);
            results.add(new WordEntries(word, result.entries(), result.reason()));
        }
        return new BatchLookupResponse(results);
    }

    private SearchResponse findByPrefix(ApiRequest request) {
        return new SearchResponse(service.getReader()
                .getSuggestions()
                .findByPrefix(
                        request.findParameter(PREFIX).orElse(""),
                        request.findParameter(POS).orElse(null),
                        request.findParameter(LIMIT).orElse(DEFAULT_LIMIT)));
    }

    private ExampleFinder.ExamplesResult findExamples(ApiRequest request) {
        return service.getReader()
                .getExamples()
                .findExamples(
                        request.getParameter(WORD),
                        request.findParameter(POS).orElse(null),
                        request.findParameter(LIMIT).orElse(DEFAULT_LIMIT));
    }

    private PairExplainer.Explanation explainPair(ApiRequest request) {
        return service.getReader()
                .getPairExplainer()
                .explain(
                        request.getParameter(WORD),
                        request.getParameter(OTHER),
                        request.findParameter(POS).orElse(null));
    }

    private ReasonsResponse computeContributions(ApiRequest request) {
        return new ReasonsResponse(service.getReader()
                .getContributionExplainer()
                .computeContributions(
                        request.getParameter(WORD), request.findParameter(POS).orElse(null)));
    }
}
