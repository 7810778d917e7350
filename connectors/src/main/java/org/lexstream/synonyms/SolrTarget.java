package org.lexstream.synonyms;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.net.URI;
import java.net.URLEncoder;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A managed synonyms resource of Solr. A PUT only adds mappings, so a term that loses a synonym is deleted first.
 * Queries see no change until the core or collection is reloaded.
 */
final class SolrTarget implements SynonymTarget {
    /** The groups are the base URL and the name of the core or collection. */
    static final Pattern URL = Pattern.compile("(https?://[^?#]+)/([\\w.-]+)/schema/analysis/synonyms/[^/?#]+");

    /** Solr cannot delete a term with one of these characters, which its standard tokenizer discards anyway. */
    private static final Pattern UNADDRESSABLE_CHARACTERS = Pattern.compile(" *[/\\\\%;+?#][ /\\\\%;+?#]*");

    private static final String TOKENIZER_ARGUMENT = "tokenizerFactory";

    private final String url;
    private final String baseUrl;
    private final String coreName;
    private final EngineClient client;
    /** The mappings before the first change that Solr has not yet loaded; null if it has loaded all. */
    private @Nullable Map<String, Set<String>> previousMappings;
    /** Initially true, because the previous process may have stopped between a write and its reload request. */
    private boolean isReloadPending = true;

    SolrTarget(String url, EngineClient client) {
        this.url = url;
        this.client = client;
        baseUrl = URL.matcher(url).replaceFirst("$1");
        coreName = URL.matcher(url).replaceFirst("$2");
    }

    @Override
    public String getType() {
        return "solr";
    }

    @Override
    public String getLocation() {
        return url;
    }

    @Override
    public int countRules() throws IOException {
        return fetchResource().path("managedMap").size();
    }

    @Override
    public boolean publishRules(List<SynonymRule> rules) throws IOException {
        JsonNode resource = fetchResource();
        Map<String, Set<String>> oldMappings = parseMappings(resource);
        Map<String, Set<String>> newMappings = toMappings(rules);
        if (!isReloadPending && oldMappings.equals(newMappings)) {
            return false;
        }
        Map<String, Set<String>> rollbackMappings = Objects.requireNonNullElse(previousMappings, oldMappings);
        previousMappings = rollbackMappings;
        isReloadPending = true;
        try {
            replaceMappings(resource, newMappings);
        } catch (EngineRejectionException e) {
            throw e.rollBack(() -> replaceMappings(fetchResource(), rollbackMappings));
        }
        previousMappings = null;
        isReloadPending = false;
        return true;
    }

    private JsonNode fetchResource() throws IOException {
        JsonNode resource = client.sendRequest("GET", URI.create(url), null).path("synonymMappings");
        if (!resource.isObject()) {
            throw new IOException(
                    "the response to GET has no field 'synonymMappings', so the URL is not a managed synonyms resource");
        }
        return resource;
    }

    private static Map<String, Set<String>> parseMappings(JsonNode resource) {
        Map<String, Set<String>> mappings = new TreeMap<>();
        resource.path("managedMap")
                .forEachEntry((term, synonyms) -> mappings.put(
                        term, synonyms.valueStream().map(JsonNode::asText).collect(Collectors.toSet())));
        return mappings;
    }

    private static Map<String, Set<String>> toMappings(List<SynonymRule> rules) {
        Map<String, Set<String>> mappings = new TreeMap<>();
        for (SynonymRule rule : rules) {
            String term = UNADDRESSABLE_CHARACTERS
                    .matcher(rule.text())
                    .replaceAll(" ")
                    .strip();
            Set<String> synonyms = mappings.computeIfAbsent(term, _ -> new TreeSet<>());
            synonyms.add(rule.text());
            rule.synonyms().forEach(synonym -> synonyms.add(synonym.text()));
        }
        return mappings;
    }

    /** Changes {@code resource}, as fetched, to hold exactly {@code mappings}, and reloads. */
    private void replaceMappings(JsonNode resource, Map<String, Set<String>> mappings) throws IOException {
        Map<String, Set<String>> additions = new TreeMap<>(mappings);
        ObjectNode arguments = resource.withObjectProperty("initArgs");
        boolean lacksTokenizer = !arguments.has(TOKENIZER_ARGUMENT);
        // Solr discards its stored mappings on a PUT that changes only initArgs, so one mapping must change too.
        boolean mustChangeMapping = lacksTokenizer;
        for (var stored : parseMappings(resource).entrySet()) {
            Set<String> synonyms = mappings.getOrDefault(stored.getKey(), Set.of());
            if (mustChangeMapping || synonyms.isEmpty() || !synonyms.containsAll(stored.getValue())) {
                deleteMapping(stored.getKey());
                mustChangeMapping &= synonyms.isEmpty();
            } else if (synonyms.equals(stored.getValue())) {
                additions.remove(stored.getKey());
            }
        }
        if (lacksTokenizer) {
            // The default, a whitespace tokenizer, gives terms such as "cease-fire" that no query token equals.
            arguments.put(TOKENIZER_ARGUMENT, "solr.StandardTokenizerFactory");
        }
        if (lacksTokenizer || !additions.isEmpty()) {
            client.sendRequest("PUT", URI.create(url), Map.of("initArgs", arguments, "managedMap", additions));
        }
        requestReload();
    }

    private void deleteMapping(String term) throws IOException {
        client.sendIgnoringNotFound(
                "DELETE", URI.create(url + '/' + URLEncoder.encode(term, UTF_8).replace("+", "%20")));
    }

    private void requestReload() throws IOException {
        JsonNode system = client.sendRequest("GET", URI.create(baseUrl + "/admin/info/system"), null);
        String path = system.path("mode").asText().equals("solrcloud")
                ? "/admin/collections?action=RELOAD&name="
                : "/admin/cores?action=RELOAD&core=";
        client.sendRequest("POST", URI.create(baseUrl + path + coreName), null);
    }
}
