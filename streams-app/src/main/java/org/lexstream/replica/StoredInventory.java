package org.lexstream.replica;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import org.apache.commons.lang3.ArrayUtils;
import org.lexstream.conceptual.vectors.ConceptInventory;
import org.lexstream.io.BadInputException;
import org.lexstream.protocol.Tables;

/**
 * The files of a custom concept inventory as rows of {@link Tables#INVENTORY_FILES}, so that every instance learns from
 * the same content without having the directory.
 *
 * @param files the content of each file, by name
 */
public record StoredInventory(String version, SortedMap<String, byte[]> files) {
    private static final int MAX_CHUNK_BYTES = 512 * 1024;

    /** Reads and validates the files in {@code directory}. Throws {@link BadInputException} for an invalid one. */
    public static StoredInventory readDirectory(Path directory, String language) {
        SortedMap<String, byte[]> files = new TreeMap<>();
        ConceptInventory inventory = ConceptInventory.load(directory.toString(), language, name -> {
            Path file = directory.resolve(name);
            if (!Files.exists(file)) {
                return null;
            }
            byte[] content = Files.readAllBytes(file);
            files.put(name, content);
            return new ByteArrayInputStream(content);
        });
        return new StoredInventory(inventory.version(), files);
    }

    /** Empty if {@code replica} holds no inventory with {@code version}. */
    public static Optional<StoredInventory> find(ReplicaReader replica, String version) {
        SortedMap<String, byte[]> files = new TreeMap<>();
        replica.getTable(Tables.INVENTORY_FILES)
                .forEachStartingWith(
                        version + '/', (key, chunk) -> files.merge(key.split("/", -1)[1], chunk, ArrayUtils::addAll));
        return files.isEmpty() ? Optional.empty() : Optional.of(new StoredInventory(version, files));
    }

    /** Returns the rows by key, which is {@code VERSION/FILE/CHUNK}. */
    public SortedMap<String, byte[]> toRows() {
        SortedMap<String, byte[]> rows = new TreeMap<>();
        files.forEach((name, content) -> {
            for (int start = 0; start < content.length; start += MAX_CHUNK_BYTES) {
                rows.put(
                        version + '/' + name + '/' + HexFormat.of().toHexDigits(start),
                        Arrays.copyOfRange(content, start, Math.min(content.length, start + MAX_CHUNK_BYTES)));
            }
        });
        return rows;
    }

    public ConceptInventory parse(String language) {
        return ConceptInventory.load("the stored inventory", language, name -> {
            byte[] content = files.get(name);
            return content == null ? null : new ByteArrayInputStream(content);
        });
    }

    /** Whether {@code directory} holds a valid inventory with this version. */
    public boolean matchesDirectory(Path directory, String language) {
        try {
            return readDirectory(directory, language).version.equals(version);
        } catch (BadInputException _) {
            return false;
        }
    }

    public void writeDirectory(Path directory) throws IOException {
        Files.createDirectories(directory);
        for (Map.Entry<String, byte[]> file : files.entrySet()) {
            Files.write(directory.resolve(Path.of(file.getKey()).getFileName()), file.getValue());
        }
    }
}
