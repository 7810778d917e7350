package org.lexstream.feeds;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.kafka.common.config.Config;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.common.config.ConfigValue;
import org.apache.kafka.connect.connector.Task;
import org.apache.kafka.connect.source.ExactlyOnceSupport;
import org.apache.kafka.connect.source.SourceConnector;

/**
 * Polls RSS, Atom and JSON feeds and writes their articles. Keys are strings and values are already encoded, so the
 * connector requires {@code StringConverter} and {@code ByteArrayConverter}. Each feed is a source partition, so feeds
 * can be reassigned between tasks.
 */
public final class FeedSourceConnector extends SourceConnector {
    /** The worker properties that the records require. The worker's defaults are not visible to a connector. */
    public static final Map<String, String> REQUIRED_CONVERTERS = Map.of(
            "key.converter",
            "org.apache.kafka.connect.storage.StringConverter",
            "value.converter",
            "org.apache.kafka.connect.converters.ByteArrayConverter");

    private Map<String, String> settings = Map.of();

    @Override
    public void start(Map<String, String> settings) {
        this.settings = settings;
    }

    /**
     * Every task gets the whole list and its index. Connect restores a {@code ${file:...}} reference in each task's
     * configuration, which would overwrite a partial list.
     */
    @Override
    public List<Map<String, String>> taskConfigs(int maxTasks) {
        int taskCount = Math.min(maxTasks, new FeedConfig(settings).getUrls().size());
        return IntStream.range(0, taskCount)
                .mapToObj(index -> createTaskConfig(index, taskCount))
                .toList();
    }

    private Map<String, String> createTaskConfig(int taskIndex, int taskCount) {
        Map<String, String> config = new HashMap<>(settings);
        config.put(FeedConfig.TASK_INDEX, String.valueOf(taskIndex));
        config.put(FeedConfig.TASK_COUNT, String.valueOf(taskCount));
        return config;
    }

    @Override
    public Config validate(Map<String, String> connectorSettings) {
        List<ConfigValue> values =
                new ArrayList<>(super.validate(connectorSettings).configValues());
        REQUIRED_CONVERTERS.forEach((key, className) -> {
            String converter = Objects.toString(connectorSettings.get(key), "").strip();
            // Connect also accepts the simple class name, with or without "Converter".
            if (Stream.of(converter, converter + "Converter")
                    .noneMatch(name -> ('.' + className).endsWith('.' + name))) {
                ConfigValue value = new ConfigValue(key);
                value.addErrorMessage("%s is '%s'; it must be %s, because the records are already serialized"
                        .formatted(key, converter, className));
                values.add(value);
            }
        });
        return new Config(values);
    }

    @Override
    public ExactlyOnceSupport exactlyOnceSupport(Map<String, String> settings) {
        return ExactlyOnceSupport.SUPPORTED;
    }

    @Override
    public Class<? extends Task> taskClass() {
        return FeedSourceTask.class;
    }

    @Override
    public ConfigDef config() {
        return FeedConfig.createConfigDef();
    }

    @Override
    public String version() {
        return FeedConfig.VERSION;
    }

    @Override
    public void stop() {}
}
