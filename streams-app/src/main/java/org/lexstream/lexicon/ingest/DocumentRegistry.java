package org.lexstream.lexicon.ingest;

import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import it.unimi.dsi.fastutil.longs.Long2LongOpenHashMap;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.lexstream.io.Hashes;

/** The content hash and the location of each document id of one call, in about 50 bytes per id. Not thread-safe. */
final class DocumentRegistry {
    /** At this size the registry starts afresh, so that an endless stream needs bounded memory. */
    private static final int MAX_DOCUMENTS = 2_000_000;

    private static final int LINE_BITS = 40;

    /** Where an id was last seen, and with which content. */
    record Registration(String location, boolean hasSameContent) {}

    private final List<String> fileNames = new ArrayList<>();

    // All maps are keyed by the hash of the id.
    private final Long2IntOpenHashMap contentHashes = new Long2IntOpenHashMap();
    private final Long2LongOpenHashMap locations = new Long2LongOpenHashMap();
    private final Long2IntOpenHashMap pageTitleHashes = new Long2IntOpenHashMap();

    static String formatLocation(String fileName, long lineNumber) {
        return lineNumber > 0 ? fileName + ':' + lineNumber : fileName;
    }

    void startFile(String fileName) {
        fileNames.add(fileName);
    }

    /** Registers a document of the current file, and returns the previous registration of its id, or null. */
    @Nullable
    Registration register(InputDocument document) {
        if (locations.size() >= MAX_DOCUMENTS) {
            locations.clear();
            contentHashes.clear();
            pageTitleHashes.clear();
        }
        String previousLocation = findLocation(document.id());
        long key = Hashes.of(document.id());
        int contentHash = Long.hashCode(document.contentHash());
        boolean hasSameContent = contentHashes.put(key, contentHash) == contentHash;
        locations.put(key, (fileNames.size() - 1L) << LINE_BITS | document.lineNumber());
        return previousLocation == null ? null : new Registration(previousLocation, hasSameContent);
    }

    @Nullable
    String findLocation(String id) {
        long location = locations.getOrDefault(Hashes.of(id), -1L);
        return location < 0
                ? null
                : formatLocation(fileNames.get((int) (location >>> LINE_BITS)), location & ((1L << LINE_BITS) - 1));
    }

    /** Returns whether {@code id} belongs to the page with {@code title}, which is the first page that claims it. */
    boolean claimPageId(String id, String title) {
        int titleHash = Long.hashCode(Hashes.of(title));
        pageTitleHashes.putIfAbsent(Hashes.of(id), titleHash);
        return pageTitleHashes.get(Hashes.of(id)) == titleHash;
    }
}
