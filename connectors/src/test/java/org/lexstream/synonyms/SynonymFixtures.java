package org.lexstream.synonyms;

import java.util.List;
import java.util.stream.Stream;
import org.lexstream.avro.AliasGroup;
import org.lexstream.avro.AliasName;
import org.lexstream.avro.Entry;
import org.lexstream.avro.Form;
import org.lexstream.avro.Neighbor;
import org.lexstream.avro.Pos;
import org.lexstream.avro.Relation;
import org.lexstream.avro.Review;

/** Factories for test entries and neighbors. */
final class SynonymFixtures {
    private SynonymFixtures() {}

    /** Creates an entry from semicolon-separated {@code forms}, lemma first, each with frequency {@code count}. */
    static Entry createEntry(String forms, Pos pos, long count, Neighbor... neighbors) {
        List<Form> attested =
                Stream.of(forms.split(";")).map(form -> new Form(form, count)).toList();
        return new Entry(
                attested.getFirst().getText(), pos, count * attested.size(), attested, 1f, List.of(neighbors), 1L);
    }

    static Entry createNoun(String forms, Neighbor... neighbors) {
        return createEntry(forms, Pos.NOUN, 50, neighbors);
    }

    static Neighbor createNeighbor(String lemma, float cosine, Relation relation, Review review, boolean isSafe) {
        return new Neighbor(lemma, cosine, cosine, 1, 0, 0, false, relation, review, isSafe);
    }

    /** Creates a group from semicolon-separated {@code names}. An asterisk marks a name that is not expandable. */
    static AliasGroup createAliasGroup(String names) {
        List<AliasName> members = Stream.of(names.split(";"))
                .map(name -> new AliasName(name.replace("*", ""), name, !name.endsWith("*")))
                .toList();
        return new AliasGroup(members, List.of(), !names.contains("*"), List.of());
    }

    static Neighbor createSafeNeighbor(String lemma) {
        return createNeighbor(lemma, 0.4f, Relation.SYNONYM, Review.NONE, true);
    }

    static Neighbor createApprovedNeighbor(String lemma) {
        return createNeighbor(lemma, 0.1f, Relation.SYNONYM, Review.APPROVED, true);
    }

    static Neighbor createRelatedNeighbor(String lemma) {
        return createNeighbor(lemma, 0.2f, Relation.RELATED, Review.NONE, false);
    }
}
