package org.lexstream.http.routes;

import static org.lexstream.http.routes.CommonParameters.FROM;
import static org.lexstream.http.routes.CommonParameters.POS;
import static org.lexstream.http.routes.CommonParameters.TO;

import java.util.List;
import org.lexstream.http.ApiRequest;
import org.lexstream.http.QueryParameter;
import org.lexstream.http.Route;
import org.lexstream.lexicon.query.TrendReport;
import org.lexstream.lexicon.query.TrendReporter;
import org.lexstream.trends.ShiftKind;

/** New words and shifts of meaning in a date range. */
record TrendRoutes(ServiceHolder service) {
    private static final int DEFAULT_LIMIT = 20;
    private static final QueryParameter<ShiftKind> KIND =
            QueryParameter.ofEnum("kind", "Only shifts of this kind.", ShiftKind.class);
    private static final QueryParameter<Boolean> FIRST_SEEN =
            QueryParameter.ofBoolean("firstSeen", "Only words that occur in no earlier document.");
    private static final QueryParameter<Boolean> NOT_IN_DICTIONARY =
            QueryParameter.ofBoolean("notInDictionary", "Only new words that are not in the dictionary.");
    private static final QueryParameter<Integer> LIMIT = QueryParameter.ofInteger(
            "limit", "The maximum number of new words and of shifts (default: " + DEFAULT_LIMIT + ").", 1, 5_000);

    List<Route> createRoutes() {
        return List.of(Route.get(
                        "/api/trends",
                        "New words and shifts of meaning (default: the last 30 days).",
                        FROM,
                        TO,
                        POS,
                        KIND,
                        FIRST_SEEN,
                        NOT_IN_DICTIONARY,
                        LIMIT)
                .asScan()
                .respondWithJson(TrendReport.class, this::createReport));
    }

    private TrendReport createReport(ApiRequest request) {
        TrendReporter.Query query = new TrendReporter.Query(
                request.findParameter(FROM).orElse(null),
                request.findParameter(TO).orElse(null),
                request.findParameter(POS).orElse(null),
                request.findParameter(KIND).orElse(null),
                request.findParameter(FIRST_SEEN).orElse(false),
                request.findParameter(NOT_IN_DICTIONARY).orElse(false),
                request.findParameter(LIMIT).orElse(DEFAULT_LIMIT));
        return service.getReader().getTrends().createReport(query);
    }
}
