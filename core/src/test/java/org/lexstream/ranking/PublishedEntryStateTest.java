package org.lexstream.ranking;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.lexstream.text.Word;
import org.lexstream.text.WordClass;

class PublishedEntryStateTest {
    private static final PublishedEntryState UNPUBLISHED =
            PublishedEntryState.createUnpublished(new Word("tax", WordClass.NOUN));
    private static final PublishedEntryState PUBLISHED = UNPUBLISHED.createNextVersion(toLemmas("abcdefghijklmno"));

    private static List<String> toLemmas(String letters) {
        return letters.chars().mapToObj(Character::toString).toList();
    }

    private static Optional<EntryChange> findChange(String letters) {
        return EntryChange.between(PUBLISHED, PUBLISHED.createNextVersion(toLemmas(letters)));
    }

    @Test
    void swapsAroundRankTenAreNotReported() {
        assertThat(findChange("abcdeklmnofghij")).isEmpty();
    }

    @Test
    void entryIntoTheFirstFiveDisplacesTheLastNeighbor() {
        assertThat(findChange("zabcdefghij"))
                .contains(new EntryChange(EntryChange.Type.NEIGHBORS, List.of("z"), List.of("j")));
    }

    @Test
    void changeTypeFollowsTheLifecycle() {
        assertThat(EntryChange.between(UNPUBLISHED, PUBLISHED).map(EntryChange::type))
                .contains(EntryChange.Type.NEW);
        assertThat(findChange("abcduvwxyz").map(EntryChange::type)).contains(EntryChange.Type.DRIFTED);
        assertThat(findChange("").map(EntryChange::type)).contains(EntryChange.Type.REMOVED);
    }

    @Test
    void versionSurvivesRemovalAndEncoding() {
        assertThat(PublishedEntryState.read(PUBLISHED.encode())).isEqualTo(PUBLISHED);
        PublishedEntryState removed =
                PublishedEntryState.read(PUBLISHED.createNextVersion(List.of()).encode());
        assertThat(removed.isPublished()).isFalse();
        assertThat(removed.createNextVersion(List.of("a")).version()).isEqualTo(3);
    }
}
