package org.lexstream.topology.support;

import java.util.OptionalLong;
import org.lexstream.protocol.PhaseProgress;
import org.lexstream.protocol.RefreshPhase;

/** One task's work in one {@link RefreshPhase}. */
public interface PhaseHandler {
    /**
     * Works until {@code deadline}, starting at {@code progress.cursor()}. After a restart it is called with the last
     * committed cursor and an empty heap.
     *
     * @return the cursor to resume at, or empty once the phase is complete
     */
    OptionalLong runSlice(PhaseProgress progress, Deadline deadline);

    /** Whether a slice can run now, given that the phase's prerequisites are met. */
    default boolean isReady(PhaseProgress progress) {
        return true;
    }
}
