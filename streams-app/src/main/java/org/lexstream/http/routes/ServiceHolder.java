package org.lexstream.http.routes;

import org.jspecify.annotations.Nullable;
import org.lexstream.http.HttpException;
import org.lexstream.lexicon.LexiconAdmin;
import org.lexstream.lexicon.LexiconReader;
import org.lexstream.runtime.BackgroundRebuild;
import org.lexstream.runtime.LexiconInstance;

/**
 * Gives the routes access to the running instance. The server listens before the instance has started, so that probes
 * are answered during startup; until then every getter ends the request with status 503. Thread-safe.
 */
final class ServiceHolder {
    private record Service(LexiconInstance instance, BackgroundRebuild rebuild) {}

    private volatile @Nullable Service service;

    void set(LexiconInstance instance, BackgroundRebuild rebuild) {
        service = new Service(instance, rebuild);
    }

    boolean isStarted() {
        return service != null;
    }

    LexiconReader getReader() {
        return getInstance().getReader();
    }

    LexiconAdmin getAdmin() {
        return getInstance().getAdmin();
    }

    LexiconInstance getInstance() {
        return requireStarted().instance();
    }

    BackgroundRebuild getRebuild() {
        return requireStarted().rebuild();
    }

    private Service requireStarted() {
        Service current = service;
        if (current == null) {
            throw new HttpException(503, "the service is starting: its replica is not up to date yet");
        }
        return current;
    }
}
