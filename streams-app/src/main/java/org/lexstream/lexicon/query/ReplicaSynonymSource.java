package org.lexstream.lexicon.query;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.lexstream.avro.AliasGroup;
import org.lexstream.avro.Pos;
import org.lexstream.codec.EntryMapper;
import org.lexstream.synonyms.SynonymEntry;
import org.lexstream.synonyms.SynonymRuleOptions;
import org.lexstream.synonyms.SynonymSource;
import org.lexstream.text.Word;

/** Reads what the rules need from the replica, by key, and caches it for one request. Not thread-safe. */
final class ReplicaSynonymSource implements SynonymSource {
    private final LexiconView view;
    private final Map<Word, Optional<SynonymEntry>> entries = new HashMap<>();

    ReplicaSynonymSource(LexiconView view) {
        this.view = view;
    }

    @Override
    public List<SynonymEntry> findEntriesByForm(String form) {
        return new WordLookup(view)
                .findCandidateWords(form, null).stream()
                        .flatMap(word -> findEntry(word).stream())
                        .toList();
    }

    @Override
    public @Nullable SynonymEntry findEntry(String lemma, Pos pos) {
        return findEntry(EntryMapper.toWord(lemma, pos)).orElse(null);
    }

    @Override
    public List<AliasGroup> findAliasGroups(String text) {
        return new AliasFinder(view).findGroups(text);
    }

    private Optional<SynonymEntry> findEntry(Word word) {
        return entries.computeIfAbsent(
                word, _ -> view.findEntry(word).map(entry -> SynonymEntry.of(entry, SynonymRuleOptions.DEFAULT)));
    }
}
