package org.lexstream.concordance.index;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.List;
import org.lexstream.io.ByteSink;
import org.lexstream.io.ByteSource;

/** Packs consecutive sections into blocks of about {@link #BLOCK_BYTES}. A larger section has a block of its own. */
final class SectionBlocks {
    private static final int BLOCK_BYTES = 8 * 1024;

    private final List<byte[]> blocks = new ArrayList<>();
    private final IntArrayList firstIndexes = new IntArrayList();
    private final ByteSink block = new ByteSink();
    private int sectionCount;

    void addSection(ByteSource section) {
        if (block.size() + section.remaining() > BLOCK_BYTES) {
            endBlock();
        }
        if (block.size() == 0) {
            firstIndexes.add(sectionCount);
        }
        block.writeSection(section);
        sectionCount++;
    }

    /** Returns the index of the first section of each block. */
    int[] getFirstIndexes() {
        return firstIndexes.toIntArray();
    }

    List<byte[]> buildBlocks() {
        endBlock();
        return blocks;
    }

    private void endBlock() {
        if (block.size() > 0) {
            blocks.add(block.toArray());
            block.clear();
        }
    }
}
