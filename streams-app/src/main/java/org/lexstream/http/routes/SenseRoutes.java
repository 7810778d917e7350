package org.lexstream.http.routes;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.lexstream.http.ApiRequest;
import org.lexstream.http.QueryParameter;
import org.lexstream.http.Route;
import org.lexstream.io.BadInputException;
import org.lexstream.io.InputLimits;
import org.lexstream.lexicon.query.Disambiguator;
import org.lexstream.lexicon.query.SenseFinder;
import org.lexstream.text.WordClass;

/** Senses and disambiguation. */
record SenseRoutes(ServiceHolder service) {
    private static final int MAX_ITEMS = 10_000;

    private static final QueryParameter<String> SENTENCE = QueryParameter.ofText(
                    "sentence", "A sentence that has the word, as plain text.")
            .asRequired();

    /** A word in a sentence. Without {@code pos}, its class is the one that it has there. */
    record DisambiguationItem(
            @Nullable String word,
            @Nullable String sentence,
            @Nullable WordClass pos) {}

    /** The body of a request for several sentences. */
    record DisambiguationBatch(@Nullable List<@Nullable DisambiguationItem> items) {}

    /** One result for each item, in order. */
    record DisambiguationResults(List<Disambiguator.Disambiguation> results) {}

    List<Route> createRoutes() {
        return List.of(
                Route.get(
                                "/api/senses",
                                "The senses of a word, each with its neighbors, conceptual vector and examples.",
                                CommonParameters.WORD,
                                CommonParameters.POS,
                                CommonParameters.LIMIT)
                        .respondWithJson(SenseFinder.SensesResult.class, this::findSenses),
                Route.get(
                                "/api/disambiguate",
                                "The sense that a word has in a sentence.",
                                CommonParameters.WORD,
                                SENTENCE,
                                CommonParameters.POS)
                        .respondWithJson(Disambiguator.Disambiguation.class, this::disambiguateSentence),
                Route.post("/api/disambiguate", "The senses that words have in up to 10,000 sentences.")
                        .withJsonBody(DisambiguationBatch.class)
                        .asRead()
                        .asScan()
                        .respondWithJson(DisambiguationResults.class, this::disambiguateBatch));
    }

    private SenseFinder.SensesResult findSenses(ApiRequest request) {
        return service.getReader()
                .getSenses()
                .findSenses(
                        request.getParameter(CommonParameters.WORD),
                        request.findParameter(CommonParameters.POS).orElse(null),
                        request.findParameter(CommonParameters.LIMIT).orElse(CommonParameters.DEFAULT_LIMIT));
    }

    private Disambiguator.Disambiguation disambiguateSentence(ApiRequest request) {
        return service.getReader()
                .createDisambiguator()
                .disambiguate(
                        request.getParameter(CommonParameters.WORD),
                        request.getParameter(SENTENCE),
                        request.findParameter(CommonParameters.POS).orElse(null));
    }

    private DisambiguationResults disambiguateBatch(ApiRequest request) throws IOException {
        List<@Nullable DisambiguationItem> items =
                request.readJsonBody(DisambiguationBatch.class).items();
        if (items == null) {
            throw new BadInputException("the field items is missing");
        }
        InputLimits.checkSize("the request", items.size(), MAX_ITEMS, "items");
        Disambiguator disambiguator = service.getReader().createDisambiguator();
        List<Disambiguator.Disambiguation> results = new ArrayList<>();
        for (DisambiguationItem item : items) {
            if (item == null || item.word == null || item.word.isBlank() || item.sentence == null) {
                throw new BadInputException("items[%d] must have a word and a sentence".formatted(results.size()));
            }
            results.add(disambiguator.disambiguate(item.word, item.sentence, item.pos));
        }
        return new DisambiguationResults(results);
    }
}
