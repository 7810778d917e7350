package org.lexstream.dictionary;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import org.lexstream.text.WordClass;

/** Reads single synsets. It keeps WordNet's data files on the heap, 22 MB, from its first use. Thread-safe. */
public final class SynsetReader {
    private static final Map<WordClass, byte[]> DATA_FILES = new ConcurrentHashMap<>();

    private static final Map<WordClass, int[]> SYNSET_OFFSETS = new ConcurrentHashMap<>();

    private SynsetReader() {}

    /** Returns the synset at {@code index} among those of all {@link WordNet#CLASSES}, by class and then by offset. */
    public static Synset readSynsetByIndex(int index) {
        int remaining = index;
        for (WordClass pos : WordNet.CLASSES) {
            int[] offsets = SYNSET_OFFSETS.computeIfAbsent(pos, SynsetReader::findOffsets);
            if (remaining < offsets.length) {
                return readSynset(pos, offsets[remaining]);
            }
            remaining -= offsets.length;
        }
        throw new IndexOutOfBoundsException("WordNet has no synset at index " + index);
    }

    private static int[] findOffsets(WordClass pos) {
        byte[] data = getDataFile(pos);
        // The lines of the license header start with a space.
        return IntStream.iterate(0, start -> start < data.length, start -> WordNet.findLineEnd(data, start) + 1)
                .filter(start -> data[start] != ' ')
                .toArray();
    }

    private static byte[] getDataFile(WordClass pos) {
        return DATA_FILES.computeIfAbsent(pos, _ -> WordNet.readBytes(WordNet.getDataFileName(pos)));
    }

    public static Synset readSynset(WordClass pos, int offset) {
        byte[] data = getDataFile(pos);
        return WordNet.parseSynset(new String(data, offset, WordNet.findLineEnd(data, offset) - offset, ISO_8859_1));
    }
}
