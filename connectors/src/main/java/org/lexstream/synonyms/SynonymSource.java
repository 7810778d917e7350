package org.lexstream.synonyms;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.lexstream.avro.AliasGroup;
import org.lexstream.avro.Pos;

/** The content of the neighbors and aliases topics, by key. Texts are in lower case. */
public interface SynonymSource {
    /** Returns the entries that may have {@code form} among their forms, in any order. */
    List<SynonymEntry> findEntriesByForm(String form);

    @Nullable
    SynonymEntry findEntry(String lemma, Pos pos);

    /** Returns the groups that have the name {@code text}, ordered by key. */
    List<AliasGroup> findAliasGroups(String text);
}
