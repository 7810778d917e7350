package org.lexstream.http.routes;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import java.io.BufferedWriter;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.util.List;
import org.lexstream.http.ApiRequest;
import org.lexstream.http.ApiResponse;
import org.lexstream.http.QueryParameter;
import org.lexstream.http.Route;
import org.lexstream.lexicon.export.ExportFormat;
import org.lexstream.lexicon.export.LexiconExporter;
import org.lexstream.lexicon.query.LexiconStatus;
import org.lexstream.synonyms.SynonymRuleOptions;
import org.lexstream.synonyms.SynonymRules;
import org.lexstream.synonyms.SynonymTargetStatus;

/** The status and the exports of the whole lexicon. */
record LexiconRoutes(ServiceHolder service) {
    private static final String PLAIN_TEXT = "text/plain";
    private static final QueryParameter<ExportFormat> FORMAT =
            QueryParameter.ofEnum("format", "The export format (default: TSV).", ExportFormat.class);
    private static final QueryParameter<Integer> PER_WORD =
            QueryParameter.ofInteger("per-word", "Solr: the maximum number of synonyms in a rule.", 1, 100);
    private static final QueryParameter<Integer> MAX_RULES =
            QueryParameter.ofInteger("max-rules", "Solr: the maximum number of rules.", 1, 10_000_000);
    private static final QueryParameter<Integer> UNREVIEWED = QueryParameter.ofInteger(
            "unreviewed", "Solr: the number of unreviewed neighbors to include with a weight.", 0, 100);
    private static final QueryParameter<Boolean> WEIGHTS =
            QueryParameter.ofBoolean("weights", "Solr: false omits the weights, for Elasticsearch and OpenSearch.");
    private static final QueryParameter<String> STOP_WORDS =
            QueryParameter.ofText("stop-words", "Solr: the search engine's stop words, separated by commas.");

    /** {@code lag} is an upper bound on the unprocessed records, which is 0 exactly if there is none. */
    record ServiceStatus(@JsonUnwrapped LexiconStatus lexicon, long lag, List<SynonymTargetStatus> synonymTargets) {}

    List<Route> createRoutes() {
        return List.of(
                Route.get(
                                "/api/status",
                                "The lexicon's counts, its settings, the health of its feeds and synonym targets, and the consumer lag.")
                        .respondWithJson(ServiceStatus.class, _ -> getStatus()),
                Route.get(
                                "/api/export",
                                "The whole lexicon, as the export command writes it.",
                                FORMAT,
                                PER_WORD,
                                MAX_RULES,
                                UNREVIEWED,
                                WEIGHTS,
                                STOP_WORDS)
                        .asScan()
                        .respondWith(PLAIN_TEXT, this::exportLexicon));
    }

    private ServiceStatus getStatus() {
        return new ServiceStatus(
                service.getReader().getStatus(),
                service.getInstance().getMonitor().getLag().getRecordCount(),
                service.getInstance().getSynonymTargets());
    }

    private ApiResponse exportLexicon(ApiRequest request) {
        LexiconExporter exporter = service.getReader().getExporter();
        ExportFormat format = request.findParameter(FORMAT).orElse(ExportFormat.TSV);
        if (format == ExportFormat.SOLR) {
            SynonymRules rules = exporter.buildSynonymRules(parseRuleOptions(request));
            if (!request.findParameter(WEIGHTS).orElse(true)) {
                rules = rules.withoutWeights();
            }
            return ApiResponse.ofText(PLAIN_TEXT, rules.toFileContent())
                    .withHeader("Lexstream-Report", rules.formatSummary());
        }
        return ApiResponse.ofStream(PLAIN_TEXT, out -> {
            Writer writer = new BufferedWriter(new OutputStreamWriter(out, UTF_8));
            exporter.write(format, writer);
            writer.flush();
        });
    }

    private SynonymRuleOptions parseRuleOptions(ApiRequest request) {
        SynonymRuleOptions defaults = service.getReader().getView().getDefaultRuleOptions();
        List<String> stopWords = request.findParameter(STOP_WORDS)
                .map(words -> List.of(words.split(",")))
                .orElse(List.copyOf(defaults.stopWords()));
        return new SynonymRuleOptions(
                request.findParameter(PER_WORD).orElse(defaults.maxSynonymsPerRule()),
                request.findParameter(MAX_RULES).orElse(defaults.maxRules()),
                request.findParameter(UNREVIEWED).orElse(defaults.maxUnreviewedRank()),
                stopWords);
    }
}
