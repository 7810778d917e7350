package org.lexstream.runtime;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;
import org.apache.kafka.connect.errors.ConnectException;
import org.apache.kafka.connect.runtime.standalone.StandaloneConfig;
import org.apache.kafka.connect.storage.Converter;
import org.apache.kafka.connect.storage.FileOffsetBackingStore;
import org.lexstream.kafka.DurableFiles;
import org.slf4j.LoggerFactory;

/**
 * Connect's file of source offsets, replaced atomically and synced. The superclass rewrites its file in place, so it
 * works on a scratch copy.
 */
final class DurableOffsetStore extends FileOffsetBackingStore {
    private final Path offsetFile;
    private final Path scratchFile;

    /** {@code config} names the durable file. */
    DurableOffsetStore(Converter keyConverter, StandaloneConfig config) {
        super(keyConverter);
        offsetFile = Path.of(config.getString(StandaloneConfig.OFFSET_STORAGE_FILE_FILENAME_CONFIG));
        scratchFile = Path.of(offsetFile + ".scratch");
        Map<String, String> properties = config.originalsStrings();
        properties.put(StandaloneConfig.OFFSET_STORAGE_FILE_FILENAME_CONFIG, scratchFile.toString());
        configure(new StandaloneConfig(properties));
    }

    /** Starts without offsets if the file is corrupt: an article that is sent again replaces itself. */
    @Override
    public synchronized void start() {
        try {
            Files.write(scratchFile, Objects.requireNonNullElse(DurableFiles.read(offsetFile), new byte[0]));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        try {
            super.start();
        } catch (ConnectException e) {
            LoggerFactory.getLogger(DurableOffsetStore.class)
                    .warn(
                            "{} is corrupt ({}); the current items of every feed are read again",
                            offsetFile,
                            e.getMessage());
        }
    }

    @Override
    protected void save() {
        super.save();
        DurableFiles.write(offsetFile, requireNonNull(DurableFiles.read(scratchFile)));
    }
}
