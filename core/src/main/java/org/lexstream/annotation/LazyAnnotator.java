package org.lexstream.annotation;

import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Defers {@link Annotator#of} until the first call, so that a process that gets no raw text loads no model. */
public final class LazyAnnotator implements Annotator {
    private static final Map<String, LazyAnnotator> SHARED = new ConcurrentHashMap<>();

    private final String languageCode;
    private @Nullable Annotator delegate;

    public LazyAnnotator(String languageCode) {
        this.languageCode = languageCode;
    }

    /** Returns the one instance of this process for {@code languageCode}, so that its models are loaded once. */
    public static LazyAnnotator getShared(String languageCode) {
        return SHARED.computeIfAbsent(languageCode, LazyAnnotator::new);
    }

    @Override
    public List<AnnotatedSentence> annotateText(String text) {
        return getDelegate().annotateText(text);
    }

    @Override
    public boolean isInLanguage(String text, @Nullable String label) {
        return getDelegate().isInLanguage(text, label);
    }

    private synchronized Annotator getDelegate() {
        if (delegate == null) {
            delegate = Annotator.of(languageCode);
        }
        return delegate;
    }
}
