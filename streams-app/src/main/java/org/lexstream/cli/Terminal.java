package org.lexstream.cli;

import java.io.IOException;

/** The controlling terminal. Its methods do nothing if the process has none. */
final class Terminal implements AutoCloseable {
    /** Returns whether the launcher has detected a terminal. */
    static boolean isAttached() {
        return Boolean.getBoolean("lexstream.terminal");
    }

    /** Makes each key available on standard input as soon as it is pressed, until {@link #close}. */
    void disableLineBuffering() throws IOException {
        runStty("-icanon");
    }

    @Override
    public void close() throws IOException {
        runStty("icanon");
    }

    private static void runStty(String mode) throws IOException {
        if (isAttached()) {
            new ProcessBuilder("stty", mode)
                    .inheritIO()
                    .redirectError(ProcessBuilder.Redirect.DISCARD)
                    .start()
                    .onExit()
                    .join();
        }
    }
}
