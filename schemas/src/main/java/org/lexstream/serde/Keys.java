package org.lexstream.serde;

import static java.nio.charset.StandardCharsets.UTF_8;

import org.apache.kafka.common.utils.Utils;
import org.lexstream.avro.Pos;

/** Builds and parses the record keys of the public topics. Keys are UTF-8 strings. */
public final class Keys {
    /** The header with the lexicon's language code, in UTF-8, on the records of the neighbors and aliases topics. */
    public static final String LANGUAGE_HEADER = "lexstream.language";

    private Keys() {}

    /** Returns the entry key on {@code neighbors}, {@code vectors} and {@code changes}, such as {@code tariff|NOUN}. */
    public static String entry(String lemma, Pos pos) {
        return lemma + '|' + pos;
    }

    /** Returns the lemma of {@code entryKey}. For a tombstone, the key is the only source of the lemma. */
    public static String lemma(String entryKey) {
        return entryKey.substring(0, entryKey.lastIndexOf('|'));
    }

    /** Returns the part of speech of {@code entryKey}. */
    public static Pos pos(String entryKey) {
        return Pos.valueOf(entryKey.substring(entryKey.lastIndexOf('|') + 1));
    }

    /** Converts {@code text} to a document id by escaping {@code #}, the part separator. */
    public static String documentId(String text) {
        return text.replace("#", "%23");
    }

    /**
     * Returns the key of part {@code number} (1-based) of a document. The key of part 1 is {@code documentId} itself.
     */
    public static String part(String documentId, int number) {
        return number == 1 ? documentId : documentId + '#' + number;
    }

    /**
     * Returns the partition of {@code sentences} whose task stores the record with {@code key}: the one that Kafka's
     * default partitioner selects for the document id. A record on another partition is repartitioned.
     */
    public static int partition(String key, int partitionCount) {
        return Utils.toPositive(Utils.murmur2(document(key).getBytes(UTF_8))) % partitionCount;
    }

    /** Returns the document id of a {@code sentences} key, without the part suffix. */
    public static String document(String key) {
        int separatorIndex = key.lastIndexOf('#');
        return separatorIndex < 0 ? key : key.substring(0, separatorIndex);
    }
}
