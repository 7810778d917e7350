package org.lexstream.protocol;

/** The processors of the topology. Each has one state store, which is named after its changelog. */
public enum ProcessorId {
    ANNOTATION(Topic.ARTICLE_STORE, Topic.BY_ARTICLE),
    DOCUMENT_DIFF(Topic.DOCUMENT_STORE, Topic.BY_DOCUMENT),
    SENTENCE_DEDUPLICATION(Topic.SENTENCE_STORE, Topic.BY_SENTENCE),
    WORD_COUNT(Topic.WORD_STORE, Topic.BY_WORD),
    REFERENCE_DATA(Topic.REFERENCE_STORE, Topic.CURATION),
    RANKING(Topic.ENTRY_STORE, Topic.BY_ENTRY),
    ALIASES(Topic.ALIAS_STORE, Topic.BY_ALIAS),
    COORDINATOR(Topic.CONTROL_STORE, Topic.CONTROL);

    private final Topic changelog;
    private final Topic controlTopic;

    ProcessorId(Topic changelog, Topic controlTopic) {
        this.changelog = changelog;
        this.controlTopic = controlTopic;
    }

    /** Whether the replicas copy this processor's replicated rows from its changelog, and not from the shared topic. */
    public boolean hasReplicatedChangelog() {
        return Topic.REPLICATED.contains(getChangelog());
    }

    public Topic getChangelog() {
        return changelog;
    }

    /** The topic on which the processor receives control messages. */
    public Topic getControlTopic() {
        return controlTopic;
    }

    public String getStoreName() {
        return changelog.getStoreName();
    }

    public int getTaskCount(int partitionCount) {
        return changelog.getPartitionCount(partitionCount);
    }

    /** The name by which the coordinator knows one task. */
    public String getTaskName(int partition) {
        return getStoreName() + '-' + partition;
    }
}
