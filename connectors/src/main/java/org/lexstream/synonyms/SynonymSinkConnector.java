package org.lexstream.synonyms;

import java.util.List;
import java.util.Map;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.connect.connector.Task;
import org.apache.kafka.connect.sink.SinkConnector;

/**
 * Keeps a search engine's synonyms current with a lexicon. Requires {@code StringConverter} and {@code
 * ByteArrayConverter}. Runs one task, because a rule can depend on entries in any partition.
 */
public final class SynonymSinkConnector extends SinkConnector {
    private Map<String, String> settings = Map.of();

    @Override
    public void start(Map<String, String> settings) {
        this.settings = settings;
    }

    @Override
    public List<Map<String, String>> taskConfigs(int maxTasks) {
        return List.of(settings);
    }

    @Override
    public Class<? extends Task> taskClass() {
        return SynonymSinkTask.class;
    }

    @Override
    public ConfigDef config() {
        return SynonymSinkConfig.createConfigDef();
    }

    @Override
    public String version() {
        return SynonymSinkConfig.VERSION;
    }

    @Override
    public void stop() {}
}
