package org.lexstream.testing;

import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.lexstream.avro.Document;
import org.lexstream.avro.Sentence;
import org.lexstream.avro.Token;
import org.lexstream.lexicon.query.LexiconView;
import org.lexstream.lexicon.query.ResultJson;
import org.lexstream.protocol.Tables;

/** Generates documents that define and use a few acronyms, each with rival meanings, so that every count matters. */
public final class AliasDocuments {
    private static final List<String> FIRST_WORDS = List.of("Coastal", "Northern", "Rural");
    private static final List<String> MIDDLE_WORDS = List.of("Water", "Water", "Water", "Wool", "Grain");

    private AliasDocuments() {}

    /** Returns a document that defines an acronym, has it with its long form, or only uses it. */
    public static Document generateDocument(Random random) {
        String first = FIRST_WORDS.get(random.nextInt(FIRST_WORDS.size()));
        String middle = MIDDLE_WORDS.get(random.nextInt(MIDDLE_WORDS.size()));
        String name = first + ' ' + middle + " Board";
        String acronym = "" + first.charAt(0) + middle.charAt(0) + 'B';
        List<String> texts = switch (random.nextInt(3)) {
            case 0 -> List.of("so %s ( %s ) met".formatted(name, acronym));
            case 1 -> List.of("so %s met".formatted(name), "so %s voted".formatted(acronym));
            default -> List.of("so %s voted".formatted(acronym));
        };
        return new Document(texts.stream().map(AliasDocuments::toSentence).toList(), null, null, null, false);
    }

    /** Returns each alias group of {@code lexicon} as JSON, by key. */
    public static Map<String, String> readGroups(LexiconView lexicon) {
        Map<String, String> groups = new TreeMap<>();
        lexicon.getReplica()
                .getTable(Tables.ALIAS_GROUPS)
                .forEach((key, group) -> groups.put(key, ResultJson.toJson(group)));
        return groups;
    }

    private static Sentence toSentence(String text) {
        return new Sentence(
                Stream.of(text.split(" "))
                        .map(form -> new Token(form, form, guessTag(form), null, null, null, true))
                        .toList(),
                null);
    }

    private static String guessTag(String form) {
        if (!Character.isLetter(form.charAt(0))) {
            return "PUNCT";
        }
        return Character.isUpperCase(form.charAt(0)) ? "PROPN" : "VERB";
    }
}
