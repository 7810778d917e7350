package org.lexstream.codec;

import java.time.Instant;
import org.lexstream.avro.Change;
import org.lexstream.avro.ChangeKind;
import org.lexstream.avro.Entry;
import org.lexstream.avro.Form;
import org.lexstream.avro.Neighbor;
import org.lexstream.avro.Pos;
import org.lexstream.avro.Relation;
import org.lexstream.avro.Review;
import org.lexstream.curation.LexicalRelation;
import org.lexstream.distributional.weighting.Profile;
import org.lexstream.ranking.EntryChange;
import org.lexstream.ranking.NeighborLabel;
import org.lexstream.ranking.PublishedEntryState;
import org.lexstream.ranking.RankedEntry;
import org.lexstream.ranking.RankedNeighbor;
import org.lexstream.ranking.ReviewStatus;
import org.lexstream.serde.Keys;
import org.lexstream.text.Word;
import org.lexstream.text.WordClass;

/** Converts between the Avro records of the neighbors and changes topics and the types of {@code ranking}. */
public final class EntryMapper {
    private EntryMapper() {}

    public static Pos toPos(WordClass wordClass) {
        return switch (wordClass) {
            case NOUN -> Pos.NOUN;
            case PROPN -> Pos.PROPN;
            case VERB -> Pos.VERB;
            case ADJ -> Pos.ADJ;
            case ADV -> Pos.ADV;
        };
    }

    public static WordClass toWordClass(Pos pos) {
        return switch (pos) {
            case NOUN -> WordClass.NOUN;
            case PROPN -> WordClass.PROPN;
            case VERB -> WordClass.VERB;
            case ADJ -> WordClass.ADJ;
            case ADV -> WordClass.ADV;
        };
    }

    public static Word toWord(String lemma, Pos pos) {
        return new Word(lemma, toWordClass(pos));
    }

    /** Returns the key of {@code word} on the output topics. */
    public static String toEntryKey(Word word) {
        return Keys.entry(word.lemma(), toPos(word.pos()));
    }

    public static Entry toEntry(RankedEntry entry, long version) {
        return new Entry(
                entry.word().lemma(),
                toPos(entry.word().pos()),
                entry.frequency(),
                entry.forms().stream()
                        .map(form -> new Form(form.text(), form.count()))
                        .toList(),
                entry.confidence(),
                entry.neighbors().stream().map(EntryMapper::toNeighbor).toList(),
                version);
    }

    /** The inverse of {@link #toEntry}, without the version. */
    public static RankedEntry toRankedEntry(Entry entry) {
        return new RankedEntry(
                toWord(entry.getLemma(), entry.getPos()),
                entry.getFrequency(),
                entry.getForms().stream()
                        .map(form -> new Profile.FormCount(form.getText(), form.getCount()))
                        .toList(),
                entry.getConfidence(),
                entry.getNeighbors().stream()
                        .map(neighbor -> toRankedNeighbor(neighbor, entry.getPos()))
                        .toList());
    }

    /** Returns the record of {@code change}, which led to {@code state} at {@code time}. */
    public static Change toChange(EntryChange change, PublishedEntryState state, boolean isBackfill, Instant time) {
        ChangeKind kind = switch (change.type()) {
            case NEW -> ChangeKind.NEW;
            case REMOVED -> ChangeKind.REMOVED;
            case DRIFTED -> ChangeKind.DRIFTED;
            case NEIGHBORS -> ChangeKind.NEIGHBORS;
        };
        Word word = state.word();
        return new Change(
                word.lemma(),
                toPos(word.pos()),
                kind,
                change.entered(),
                change.left(),
                isBackfill,
                state.version(),
                time);
    }

    static Relation toRelation(LexicalRelation relation) {
        return switch (relation) {
            case RELATED -> Relation.RELATED;
            case SYNONYM -> Relation.SYNONYM;
            case ANTONYM -> Relation.ANTONYM;
        };
    }

    static LexicalRelation toLexicalRelation(Relation relation) {
        return switch (relation) {
            case RELATED -> LexicalRelation.RELATED;
            case SYNONYM -> LexicalRelation.SYNONYM;
            case ANTONYM -> LexicalRelation.ANTONYM;
        };
    }

    private static Neighbor toNeighbor(RankedNeighbor neighbor) {
        Review review = switch (neighbor.review()) {
            case NONE -> Review.NONE;
            case APPROVED -> Review.APPROVED;
            case PINNED -> Review.PINNED;
        };
        return new Neighbor(
                neighbor.word().lemma(),
                neighbor.score(),
                neighbor.cosine(),
                neighbor.initialRank(),
                neighbor.votes(),
                neighbor.samples(),
                neighbor.demoted(),
                toRelation(neighbor.label().relation()),
                review,
                neighbor.label().searchSafe());
    }

    private static RankedNeighbor toRankedNeighbor(Neighbor neighbor, Pos pos) {
        ReviewStatus review = switch (neighbor.getReview()) {
            case NONE -> ReviewStatus.NONE;
            case APPROVED -> ReviewStatus.APPROVED;
            case PINNED -> ReviewStatus.PINNED;
        };
        return new RankedNeighbor(
                toWord(neighbor.getLemma(), pos),
                neighbor.getScore(),
                neighbor.getCosine(),
                neighbor.getInitialRank(),
                neighbor.getVotes(),
                neighbor.getSamples(),
                neighbor.getDemoted(),
                new NeighborLabel(toLexicalRelation(neighbor.getRelation()), neighbor.getSearchSafe()),
                review);
    }
}
