package org.lexstream.runtime;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.kafka.connect.json.JsonConverter;
import org.apache.kafka.connect.runtime.standalone.StandaloneConfig;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DurableOffsetStoreTest {
    private static final String KEY = "[\"feeds\",{\"url\":\"u\"}]";

    @TempDir
    Path directory;

    private DurableOffsetStore startStore() {
        JsonConverter converter = new JsonConverter();
        converter.configure(Map.of("schemas.enable", "false"), true);
        DurableOffsetStore store = new DurableOffsetStore(
                converter,
                new StandaloneConfig(Map.of(
                        "bootstrap.servers", "127.0.0.1:1",
                        "key.converter", JsonConverter.class.getName(),
                        "value.converter", JsonConverter.class.getName(),
                        "offset.storage.file.filename",
                                directory.resolve("feeds.offsets").toString())));
        store.start();
        return store;
    }

    @Test
    void zeroFilledFileIsReplacedAndInterruptedWriteIsIgnored() throws Exception {
        Files.write(directory.resolve("feeds.offsets"), new byte[300]);
        ByteBuffer key = ByteBuffer.wrap(KEY.getBytes(UTF_8));
        DurableOffsetStore store = startStore();
        store.set(Map.of(key, ByteBuffer.wrap(new byte[] {7})), null).get();
        store.stop();
        Files.write(directory.resolve("feeds.offsets.scratch"), new byte[300]);

        store = startStore();
        assertThat(store.get(List.of(key)).get().get(key).array()).containsExactly(7);
        store.stop();
    }
}
