package org.lexstream.synonyms;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/** A synonym set of Elasticsearch's synonyms API. A PUT replaces the set and reloads the analyzers that use it. */
final class ElasticsearchTarget implements SynonymTarget {
    static final Pattern URL = Pattern.compile("https?://[^?#]+/_synonyms/[^/?#]+");

    /** The documented limit of one set. */
    static final int MAX_RULES = 10_000;

    private final String url;
    private final EngineClient client;
    /** Initially true, because the set is stored even if its reload fails. */
    private boolean isReloadPending = true;

    ElasticsearchTarget(String url, EngineClient client) {
        this.url = url;
        this.client = client;
    }

    @Override
    public String getType() {
        return "elasticsearch";
    }

    @Override
    public String getLocation() {
        return url;
    }

    @Override
    public int countRules() throws IOException {
        return fetchSet(1).path("count").asInt();
    }

    @Override
    public boolean publishRules(List<SynonymRule> rules) throws IOException {
        if (rules.size() > MAX_RULES) {
            throw new IOException("%d rules are approved, but a synonym set holds at most %d; use synonyms.file"
                    .formatted(rules.size(), MAX_RULES));
        }
        List<String> oldLines = fetchSet(MAX_RULES).path("synonyms_set").findValuesAsText("synonyms");
        List<String> newLines =
                rules.stream().map(rule -> rule.withoutWeights().toSolrLine()).toList();
        if (!isReloadPending && Set.copyOf(oldLines).equals(Set.copyOf(newLines))) {
            return false;
        }
        isReloadPending = true;
        try {
            replaceSet(newLines);
        } catch (EngineRejectionException e) {
            throw e.rollBack(() -> replaceSet(oldLines));
        }
        isReloadPending = false;
        return true;
    }

    private JsonNode fetchSet(int maxRuleCount) throws IOException {
        return client.sendIgnoringNotFound("GET", URI.create(url + "?size=" + maxRuleCount));
    }

    private void replaceSet(List<String> lines) throws IOException {
        List<Map<String, String>> rules =
                lines.stream().map(line -> Map.of("synonyms", line)).toList();
        if (!client.sendRequest("PUT", URI.create(url), Map.of("synonyms_set", rules))
                .has("result")) {
            throw new IOException("the response to PUT has no field 'result', so the URL is not the synonyms API");
        }
    }
}
