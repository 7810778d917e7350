package org.lexstream.http.routes;

import java.util.List;
import org.lexstream.http.QueryParameter;
import org.lexstream.http.Route;
import org.lexstream.lexicon.query.AliasFinder;
import org.lexstream.lexicon.query.QueryExpander;

/** Aliases and query expansion. */
record AliasRoutes(ServiceHolder service) {
    private static final QueryParameter<String> TEXT =
            QueryParameter.ofText("text", "The query, as plain text.").asRequired();

    List<Route> createRoutes() {
        return List.of(
                Route.get("/api/aliases", "The other names and spellings of a word or name.", CommonParameters.WORD)
                        .respondWithJson(
                                AliasFinder.AliasesResult.class,
                                request -> service.getReader()
                                        .getAliases()
                                        .findAliases(request.getParameter(CommonParameters.WORD))),
                Route.get("/api/expand", "A query with its safe synonyms and aliases.", TEXT)
                        .respondWithJson(
                                QueryExpander.Expansion.class,
                                request -> service.getReader()
                                        .getQueryExpander()
                                        .expandQuery(request.getParameter(TEXT))));
    }
}
