package org.lexstream.http.routes;

import static org.lexstream.http.routes.CommonParameters.DEFAULT_LIMIT;
import static org.lexstream.http.routes.CommonParameters.FROM;
import static org.lexstream.http.routes.CommonParameters.LIMIT;
import static org.lexstream.http.routes.CommonParameters.OTHER;
import static org.lexstream.http.routes.CommonParameters.POS;
import static org.lexstream.http.routes.CommonParameters.TO;
import static org.lexstream.http.routes.CommonParameters.WORD;

import java.util.List;
import org.lexstream.concordance.TimeInterval;
import org.lexstream.concordance.index.RecordFilter;
import org.lexstream.http.ApiRequest;
import org.lexstream.http.QueryParameter;
import org.lexstream.http.Route;
import org.lexstream.lexicon.query.CollocationFinder;
import org.lexstream.lexicon.query.ConcordanceFinder;

/** Queries on the uses of any word or phrase in the documents. */
record ConcordanceRoutes(ServiceHolder service) {
    private static final int DEFAULT_LINE_COUNT = 20;
    private static final int DEFAULT_COLLOCATION_COUNT = 5;

    private static final QueryParameter<String> SOURCE =
            QueryParameter.ofText("source", "Only documents of this source, in any case.");
    private static final QueryParameter<String> WITH = QueryParameter.ofText("with", "Only uses with this collocate.");
    private static final QueryParameter<String> RELATION =
            QueryParameter.ofText("relation", "Only this relation, such as object-of or prep-on.");
    private static final QueryParameter<ConcordanceFinder.Order> ORDER = QueryParameter.ofEnum(
            "order", "The order by document date (default: NEWEST).", ConcordanceFinder.Order.class);
    private static final QueryParameter<Integer> OFFSET =
            QueryParameter.ofInteger("offset", "The number of lines to skip.", 0, Integer.MAX_VALUE);
    private static final QueryParameter<TimeInterval> INTERVAL = QueryParameter.ofEnum(
            "interval", "The width of a point (default: the shortest with at most 120 points).", TimeInterval.class);

    private static final QueryParameter<Boolean> BY_SENSE =
            QueryParameter.ofBoolean("bySense", "Add the share of each sense in each point.");

    List<Route> createRoutes() {
        return List.of(
                Route.get(
                                "/api/concordance",
                                "The uses of a word, phrase or collocation in context.",
                                WORD,
                                POS,
                                FROM,
                                TO,
                                SOURCE,
                                WITH,
                                RELATION,
                                ORDER,
                                OFFSET,
                                LIMIT)
                        .respondWithJson(ConcordanceFinder.Concordance.class, this::findLines),
                Route.get(
                                "/api/frequency",
                                "Occurrences per million tokens over time.",
                                WORD,
                                POS,
                                FROM,
                                TO,
                                SOURCE,
                                INTERVAL,
                                BY_SENSE)
                        .respondWithJson(ConcordanceFinder.Frequency.class, this::computeFrequency),
                Route.get(
                                "/api/collocations",
                                "A word's typical collocations by relation, each with a sentence.",
                                WORD,
                                POS,
                                RELATION,
                                LIMIT)
                        .respondWithJson(CollocationFinder.Sketches.class, this::findCollocations),
                Route.get(
                                "/api/compare",
                                "The collocations that two words share, and those that set each apart.",
                                WORD,
                                OTHER,
                                POS,
                                LIMIT)
                        .respondWithJson(CollocationFinder.Comparison.class, this::compareWords));
    }

    private ConcordanceFinder.Concordance findLines(ApiRequest request) {
        return service.getReader()
                .getConcordance()
                .findLines(
                        parseSearch(request),
                        new ConcordanceFinder.CollocateFilter(
                                request.findParameter(WITH).orElse(null),
                                request.findParameter(RELATION).orElse(null)),
                        request.findParameter(ORDER).orElse(ConcordanceFinder.Order.NEWEST),
                        request.findParameter(OFFSET).orElse(0),
                        request.findParameter(LIMIT).orElse(DEFAULT_LINE_COUNT));
    }

    private ConcordanceFinder.Frequency computeFrequency(ApiRequest request) {
        return service.getReader()
                .getConcordance()
                .computeFrequency(
                        parseSearch(request),
                        request.findParameter(INTERVAL).orElse(null),
                        request.findParameter(BY_SENSE).orElse(false));
    }

    private CollocationFinder.Sketches findCollocations(ApiRequest request) {
        return service.getReader()
                .getCollocations()
                .findCollocations(
                        request.getParameter(WORD),
                        request.findParameter(POS).orElse(null),
                        request.findParameter(RELATION).orElse(null),
                        request.findParameter(LIMIT).orElse(DEFAULT_COLLOCATION_COUNT));
    }

    private CollocationFinder.Comparison compareWords(ApiRequest request) {
        return service.getReader()
                .getCollocations()
                .compare(
                        request.getParameter(WORD),
                        request.getParameter(OTHER),
                        request.findParameter(POS).orElse(null),
                        request.findParameter(LIMIT).orElse(DEFAULT_LIMIT));
    }

    private static ConcordanceFinder.Search parseSearch(ApiRequest request) {
        RecordFilter filter = new RecordFilter(
                request.findParameter(SOURCE).orElse(null),
                request.findParameter(FROM).orElse(null),
                request.findParameter(TO).orElse(null));
        return new ConcordanceFinder.Search(
                request.getParameter(WORD), request.findParameter(POS).orElse(null), filter);
    }
}
