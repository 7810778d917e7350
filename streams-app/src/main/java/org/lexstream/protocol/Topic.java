package org.lexstream.protocol;

import java.util.List;
import java.util.stream.Stream;

/** The topics of one lexicon. A topic name is the lexicon's prefix followed by the constant's suffix. */
public enum Topic {
    ARTICLES("articles", Category.INPUT, true),
    /** Annotated documents: one record per document or part, not per sentence. */
    SENTENCES("sentences", Category.INPUT, true),
    DEFINITIONS("definitions", Category.INPUT, false),
    CURATION("curation", Category.INPUT, false),
    FEEDS("feeds", Category.INPUT, false),
    NEIGHBORS("neighbors", Category.TABLE, true),
    VECTORS("vectors", Category.TABLE, true),
    ALIASES("aliases", Category.TABLE, false),
    SENSES("senses", Category.TABLE, true),
    CHANGES("changes", Category.EVENTS, false),
    REJECTED("rejected", Category.EVENTS, false),

    /** Records of {@link #ARTICLES} that came on another partition than their document's. */
    BY_ARTICLE("app-by-article", Category.TRANSIT, true),
    /** Records of {@link #SENTENCES} that came on another partition than their document's. */
    BY_DOCUMENT("app-by-document", Category.TRANSIT, true),
    BY_SENTENCE("app-by-sentence", Category.TRANSIT, true),
    /** The changes to the counts of each word, sent to the task that owns the word. */
    BY_WORD("app-by-word", Category.TRANSIT, true),
    BY_ENTRY("app-by-entry", Category.TRANSIT, true),
    /** Changes in the evidence on aliases. */
    BY_ALIAS("app-by-alias", Category.TRANSIT, false),
    CONTROL("app-control", Category.TRANSIT, false),
    /** Rows of replicated tables. Each task writes to its own partition. */
    SHARED("app-shared", Category.STATE, true),

    DOCUMENT_STORE("app-documents-changelog", Category.STATE, true),
    SENTENCE_STORE("app-holders-changelog", Category.STATE, true),
    WORD_STORE("app-counts-changelog", Category.STATE, true),
    ENTRY_STORE("app-entries-changelog", Category.STATE, true),
    ARTICLE_STORE("app-annotated-changelog", Category.STATE, true),
    REFERENCE_STORE("app-references-changelog", Category.STATE, false),
    ALIAS_STORE("app-aliases-changelog", Category.STATE, false),
    CONTROL_STORE("app-coordination-changelog", Category.STATE, false);

    /** The topics that a replica follows. */
    public static final List<Topic> REPLICATED = List.of(SHARED, DOCUMENT_STORE, ENTRY_STORE);

    /** The role of a topic, which determines its cleanup policy and retention. */
    public enum Category {
        INPUT,
        /** Public and compacted. */
        TABLE,
        /** Public, and expiring. */
        EVENTS,
        /** Between two stages; purged once it is read. */
        TRANSIT,
        /** Internal and compacted. */
        STATE
    }

    private final String suffix;
    private final Category category;
    private final boolean partitioned;

    Topic(String suffix, Category category, boolean partitioned) {
        this.suffix = suffix;
        this.category = category;
        this.partitioned = partitioned;
    }

    public static List<Topic> inCategories(Category... categories) {
        return Stream.of(values())
                .filter(topic -> List.of(categories).contains(topic.category))
                .toList();
    }

    /** The Streams application id, which is also the consumer group and the start of the internal topics' names. */
    public static String getApplicationId(String prefix) {
        return prefix + "app";
    }

    public String getName(String prefix) {
        return prefix + suffix;
    }

    /** The name of the state store that a changelog belongs to. */
    public String getStoreName() {
        return suffix.replaceAll("^app-|-changelog$", "");
    }

    public Category getCategory() {
        return category;
    }

    /** Returns {@code lexiconPartitionCount} for a partitioned topic, and otherwise 1. */
    public int getPartitionCount(int lexiconPartitionCount) {
        return partitioned ? lexiconPartitionCount : 1;
    }
}
