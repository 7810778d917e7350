package org.lexstream.replica;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import org.lexstream.io.ByteSink;
import org.lexstream.io.ByteSource;
import org.lexstream.io.ReadOnlyTable;
import org.lexstream.protocol.Tables;
import org.lexstream.text.SentenceBlock;

/** Reads which stored sentences are not counted, because another sentence of their template is. */
public final class TemplateCopies {
    private TemplateCopies() {}

    /** Returns the counted sentences of {@code block}. */
    public static SentenceBlock removeFrom(SentenceBlock block, ReplicaReader replica) {
        ReadOnlyTable<Long, Boolean> copies = replica.getTable(Tables.TEMPLATE_COPIES);
        IntArrayList countedIndexes = new IntArrayList(block.size());
        for (int sentence = 0; sentence < block.size(); sentence++) {
            if (!copies.contains(block.getSentenceId(sentence))) {
                countedIndexes.add(sentence);
            }
        }
        if (countedIndexes.size() == block.size()) {
            return block;
        }
        ByteSink out = new ByteSink();
        block.writeSubset(countedIndexes, out);
        return new SentenceBlock(new ByteSource(out.array()));
    }
}
