package org.lexstream.http.routes;

import static org.lexstream.http.routes.CommonParameters.DEFAULT_LIMIT;
import static org.lexstream.http.routes.CommonParameters.LIMIT;
import static org.lexstream.http.routes.CommonParameters.OTHER;
import static org.lexstream.http.routes.CommonParameters.POS;
import static org.lexstream.http.routes.CommonParameters.WORD;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.lexstream.conceptual.antonymy.ConceptQueries;
import org.lexstream.conceptual.vectors.AntonymType;
import org.lexstream.http.ApiRequest;
import org.lexstream.http.QueryParameter;
import org.lexstream.http.Route;

/** Conceptual vectors and antonymy. These routes block until the concept space is loaded. */
record ConceptRoutes(ServiceHolder service) {
    private static final QueryParameter<String> CONTEXT =
            QueryParameter.ofText("context", "A word that selects the sense.");
    private static final QueryParameter<String> REFERENT =
            QueryParameter.ofText("referent", "A word that gives the axis of opposition.");
    private static final QueryParameter<AntonymType> TYPE =
            QueryParameter.ofEnum("type", "Only this type of antonymy.", AntonymType.class);

    record ConceptsResponse(
            List<ConceptQueries.Concepts> entries, @Nullable String reason) {}

    record AntonymsResponse(
            List<ConceptQueries.Antonyms> entries, @Nullable String reason) {}

    List<Route> createRoutes() {
        return List.of(
                Route.get("/api/concepts", "A word's main concepts and nearest words.", WORD, POS, CONTEXT, LIMIT)
                        .respondWithJson(ConceptsResponse.class, this::findConcepts),
                Route.get("/api/antonyms", "A word's antonyms.", WORD, POS, CONTEXT, REFERENT, TYPE, LIMIT)
                        .respondWithJson(AntonymsResponse.class, this::findAntonyms),
                Route.get("/api/opposition", "The degree of opposition between two words.", WORD, OTHER)
                        .respondWithJson(ConceptQueries.OppositionResult.class, this::scoreOpposition));
    }

    private ConceptsResponse findConcepts(ApiRequest request) {
        String word = request.getParameter(WORD);
        List<ConceptQueries.Concepts> entries = service.getReader()
                .getConcepts()
                .findConcepts(
                        word,
                        request.findParameter(POS).orElse(null),
                        request.findParameter(CONTEXT).orElse(null),
                        request.findParameter(LIMIT).orElse(DEFAULT_LIMIT));
        return new ConceptsResponse(entries, explainEmptyResult(entries, word));
    }

    private AntonymsResponse findAntonyms(ApiRequest request) {
        String word = request.getParameter(WORD);
        List<ConceptQueries.Antonyms> entries = service.getReader()
                .getConcepts()
                .findAntonyms(
                        word,
                        request.findParameter(POS).orElse(null),
                        request.findParameter(CONTEXT).orElse(null),
                        request.findParameter(REFERENT).orElse(null),
                        request.findParameter(TYPE).orElse(null),
                        request.findParameter(LIMIT).orElse(DEFAULT_LIMIT));
        return new AntonymsResponse(entries, explainEmptyResult(entries, word));
    }

    private ConceptQueries.OppositionResult scoreOpposition(ApiRequest request) {
        return service.getReader()
                .getConcepts()
                .scoreOpposition(request.getParameter(WORD), request.getParameter(OTHER));
    }

    private static @Nullable String explainEmptyResult(List<?> entries, String word) {
        return entries.isEmpty() ? ConceptQueries.explainMissingVector(word) : null;
    }
}
