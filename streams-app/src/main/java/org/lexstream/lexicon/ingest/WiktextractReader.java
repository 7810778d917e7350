package org.lexstream.lexicon.ingest;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.ObjectReader;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.Reader;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.lexstream.avro.Definition;
import org.lexstream.avro.Pos;
import org.lexstream.dictionary.DictionarySense;
import org.lexstream.io.BadInputException;
import org.lexstream.io.TextDecoder;
import org.lexstream.text.Word;

/** Reads a Wiktextract dump of Wiktionary: one JSON object per line, each for one word and part of speech. */
final class WiktextractReader {
    private static final ObjectReader JSON =
            new ObjectMapper().reader().with(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);
    private static final Map<String, Pos> POS_BY_NAME =
            Map.of("noun", Pos.NOUN, "name", Pos.PROPN, "verb", Pos.VERB, "adj", Pos.ADJ, "adv", Pos.ADV);

    /** The limit per sense and relation. Thesaurus pages can list hundreds of words, the closest first. */
    private static final int MAX_LINKS = 30;

    private static final Pattern WIKTEXTRACT_FIELD = Pattern.compile("\"(senses|head_templates|word)\"\\s*:");

    private final SenseIdGenerator senseIds = new SenseIdGenerator("wiktionary");
    private final DefinitionSink sink;

    private WiktextractReader(DefinitionSink sink) {
        this.sink = sink;
    }

    /** Returns whether a file that starts with {@code preview} is a Wiktextract dump. */
    static boolean isWiktextract(String preview) {
        return preview.startsWith("{") && WIKTEXTRACT_FIELD.matcher(preview).find();
    }

    /**
     * Emits the senses of the words in {@code language}. Inflected forms and unsupported parts of speech are skipped.
     *
     * @throws BadInputException if all entries are in other languages
     */
    static void read(Reader in, String language, DefinitionSink sink) throws IOException {
        WiktextractReader reader = new WiktextractReader(sink);
        BufferedReader lines = new BufferedReader(in);
        String otherLanguage = null;
        boolean hasMatchingEntry = false;
        long lineNumber = 0;
        for (String line = lines.readLine(); line != null; line = lines.readLine()) {
            lineNumber++;
            try {
                JsonNode entry = JSON.readTree(line.startsWith("\uFEFF") ? line.substring(1) : line);
                if (entry.isMissingNode() || entry.has("redirect")) {
                    continue;
                }
                String entryLanguage = entry.path("lang_code").asText(language);
                if (entry.path("word").asText("").isBlank()
                        || entry.path("pos").asText("").isBlank()) {
                    sink.reject(lineNumber, "the fields word and pos are required");
                } else if (TextDecoder.findInvalidBytes(line) >= 0) {
                    sink.reject(lineNumber, TextDecoder.ENCODING_ERROR);
                } else if (entryLanguage.equals(language)) {
                    hasMatchingEntry = true;
                    reader.readEntry(lineNumber, entry);
                } else {
                    otherLanguage = entryLanguage;
                }
            } catch (JsonProcessingException e) {
                sink.reject(lineNumber, "expected one JSON object per line: " + e.getOriginalMessage());
            }
        }
        if (!hasMatchingEntry && otherLanguage != null) {
            throw new BadInputException(
                    "the dictionary's language is " + otherLanguage + ", but the lexicon's language is " + language);
        }
    }

    private void readEntry(long lineNumber, JsonNode entry) {
        Pos pos = POS_BY_NAME.get(Word.normalize(entry.path("pos").asText()));
        if (pos == null) {
            return;
        }
        WiktextractLinks entryLinks = new WiktextractLinks(entry);
        int senseNumber = 0;
        for (JsonNode sense : entry.path("senses")) {
            senseNumber++;
            JsonNode glosses = sense.path("glosses");
            List<String> tags =
                    Stream.concat(extractTags(entry), extractTags(sense)).toList();
            boolean isInflectedForm = sense.has("form_of") || tags.contains("form-of");
            if (glosses.isEmpty() || isInflectedForm) {
                continue;
            }
            // The last gloss belongs to this sense; the preceding ones belong to its parent senses.
            String gloss =
                    sense.has("alt_of") ? "" : glosses.path(glosses.size() - 1).asText();
            Definition definition = new Definition(
                    entry.path("word").asText(),
                    pos,
                    gloss,
                    new ArrayList<>(),
                    extractWords(findLinks(entry, entryLinks, sense, senseNumber, "antonyms")),
                    new ArrayList<>(extractWords(findLinks(entry, entryLinks, sense, senseNumber, "hypernyms"))),
                    tags,
                    1);
            addSynonyms(definition, findLinks(entry, entryLinks, sense, senseNumber, "synonyms"));
            addSynonyms(definition, sense.path("alt_of").valueStream());
            sink.accept(lineNumber, senseIds.assignSenseId(definition), definition);
        }
    }

    /**
     * Adds {@code synonyms}. One with a usage restriction (offensive, rare) is added as a link, so it never becomes a
     * search synonym.
     */
    private static void addSynonyms(Definition definition, Stream<JsonNode> synonyms) {
        synonyms.forEach(synonym -> {
            boolean isRestricted = extractTags(synonym).map(Word::normalize).anyMatch(DictionarySense::isRestriction);
            List<String> target = isRestricted ? definition.getLinks() : definition.getSynonyms();
            target.addAll(extractWords(Stream.of(synonym)));
        });
    }

    /** Returns the links of {@code sense}, then the entry-level links that belong to it. */
    private static Stream<JsonNode> findLinks(
            JsonNode entry, WiktextractLinks entryLinks, JsonNode sense, int senseNumber, String relation) {
        Stream<JsonNode> assignedLinks =
                entry.path(relation).valueStream().filter(link -> entryLinks.findSenseNumber(link) == senseNumber);
        return Stream.concat(sense.path(relation).valueStream(), assignedLinks).limit(MAX_LINKS);
    }

    private static List<String> extractWords(Stream<JsonNode> links) {
        return links.map(link -> link.path("word").asText(""))
                .filter(word -> !word.isBlank())
                .toList();
    }

    static Stream<String> extractTags(JsonNode node) {
        return Stream.of("tags", "raw_tags")
                .flatMap(field -> node.path(field).valueStream())
                .map(JsonNode::asText);
    }
}
