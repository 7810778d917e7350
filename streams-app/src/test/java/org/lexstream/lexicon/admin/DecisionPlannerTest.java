package org.lexstream.lexicon.admin;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.lexstream.avro.Decision;
import org.lexstream.codec.Decisions;
import org.lexstream.distributional.contexts.Channel;
import org.lexstream.distributional.weighting.Profile;
import org.lexstream.io.ByteSource;
import org.lexstream.lexicon.admin.DecisionOutcome.Status;
import org.lexstream.lexicon.admin.DecisionPlanner.Step;
import org.lexstream.lexicon.query.LexiconView;
import org.lexstream.protocol.Tables;
import org.lexstream.testing.InMemoryReplica;
import org.lexstream.text.Word;
import org.lexstream.text.WordClass;

class DecisionPlannerTest {
    private static final Instant NOW = Instant.parse("2024-06-01T12:00:00Z");
    private static final String HEADER = "action,word,other,class,relation,direction,author,time,note\n";
    private static final String APPROVAL = "approve,attorney,lawyer,NOUN,,both,ada,2024-03-31T14:30:27.123Z,";

    private final InMemoryReplica replica = new InMemoryReplica();

    @BeforeEach
    void storeWords() {
        putProfile("attorney", WordClass.NOUN, Map.of("attorney", 50L, "attorneys", 20L));
        putProfile("lawyer", WordClass.NOUN, Map.of("lawyer", 50L, "lawyers", 20L));
        putProfile("worker", WordClass.NOUN, Map.of("worker", 100L, "workers", 900L));
        putProfile("workers", WordClass.PROPN, Map.of("Workers", 12L));
    }

    private void putProfile(String lemma, WordClass pos, Map<String, Long> formCounts) {
        Word word = new Word(lemma, pos);
        long frequency = formCounts.values().stream().mapToLong(Long::longValue).sum();
        ByteSource empty = new ByteSource(new byte[0]);
        replica.putEntry(word, frequency, formCounts);
        replica.put(
                Tables.PROFILES,
                word.computeId(),
                new Profile(
                        word,
                        frequency,
                        Profile.FormCount.sortByCount(formCounts),
                        List.of(),
                        empty,
                        Collections.nCopies(Channel.COMPARED.size(), empty),
                        empty));
    }

    private static List<DecisionRequest> readRows(String... rows) throws IOException {
        return DecisionCsv.read(
                new ByteArrayInputStream((HEADER + String.join("\n", rows)).getBytes(UTF_8)), null, "t.csv");
    }

    private void storeRows(String... rows) throws IOException {
        readRows(rows)
                .forEach(row -> replica.put(Tables.DECISIONS, Decisions.createKey(row.decision()), row.decision()));
    }

    private List<Step> planRows(String... rows) throws IOException {
        return new DecisionPlanner(new LexiconView(replica), "bob", true, NOW).planRequests(readRows(rows));
    }

    private static String describeStep(Step step) {
        return "%s %s %s"
                .formatted(
                        step.status(),
                        Decisions.describe(step.decision()),
                        step.replaced().stream().map(Decisions::describe).toList());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            approve,attorneys,lawyers | approve attorney <-> lawyer
            block,workers             | block worker
            block,workers,,propn      | block workers (PROPN)
            reject,workers,lawyers    | reject worker <-> lawyer
            not-synonym,lawyers,lawyer | relabel lawyers <-> lawyer as related
            approve,lawyers,legal eagles | approve lawyers <-> legal eagles
            correct,lawyers,attorney  | correct lawyers -> attorney
            """)
    void formsAreResolvedToLemmas(String row, String expectedSummary) throws IOException {
        assertThat(describeStep(planRows(row).getFirst())).isEqualTo("APPLIED " + expectedSummary + " []");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "2024-03-31T14:30:27.123Z",
                "2024-03-31 14:30:27",
                "2024-03-31 14:30",
                "2024-03-31 14:31",
                "2024-03-31",
                ""
            })
    void editedRowReplacesItsDecisionAndUneditedRowIsUnchanged(String time) throws IOException {
        storeRows(APPROVAL);

        assertThat(planRows("approve,attorney,lawyer,NOUN,,both,ada," + time)
                        .getFirst()
                        .status())
                .isEqualTo(Status.UNCHANGED);
        assertThat(describeStep(planRows("relabel,attorney,lawyer,NOUN,related,both,ada," + time)
                        .getFirst()))
                .isEqualTo(
                        "APPLIED relabel attorney <-> lawyer as related (NOUN) [approve attorney <-> lawyer (NOUN)]");
        assertThat(describeStep(planRows("approve,attorney,lawyer,NOUN,,one-way,ada," + time)
                        .getFirst()))
                .isEqualTo("APPLIED approve attorney -> lawyer (NOUN) [approve attorney <-> lawyer (NOUN)]");
    }

    @Test
    void editedNoteKeepsTimeAndReplacesNothing() throws IOException {
        storeRows(APPROVAL);

        Step step = planRows(APPROVAL + "checked").getFirst();

        assertThat(describeStep(step)).isEqualTo("APPLIED approve attorney <-> lawyer (NOUN) []");
        assertThat(step.decision())
                .extracting(Decision::getNote, Decision::getDecidedAt)
                .containsExactly("checked", Instant.parse("2024-03-31T14:30:27.123Z"));
    }

    @Test
    void outdatedAndFutureRowsAreRefusedWithCause() throws IOException {
        storeRows(APPROVAL);

        assertThat(planRows(
                        "reject,attorney,lawyer,NOUN,,both,bob,2024-03-31 14:30",
                        "reject,attorney,lawyer,NOUN,,both,ada,2024-03-30",
                        "block,worker,,,,,,2042-01-01"))
                .allMatch(step -> step.status() == Status.REFUSED)
                .extracting(Step::message)
                .satisfiesExactly(
                        message -> assertThat(message).contains("by ada at 2024-03-31T14:30:27Z is later"),
                        message -> assertThat(message).contains("is later"),
                        message -> assertThat(message).contains("is in the future"));
    }

    @Test
    void contradictingRowsDoNotStopOtherRows() throws IOException {
        storeRows(APPROVAL);

        List<Step> steps = planRows(
                "correct,a,b",
                "correct,b,a",
                "reject,attorney,lawyer",
                "relabel,lawyer,attorney,,antonym",
                "bless,a",
                "block,worker");

        assertThat(steps)
                .extracting(Step::status)
                .containsExactly(
                        Status.APPLIED, Status.REFUSED, Status.REFUSED, Status.APPLIED, Status.REFUSED, Status.APPLIED);
        assertThat(steps.get(1).message()).contains("cycle of corrections");
        assertThat(steps.get(2).message()).isEqualTo("line 5 contradicts it, and takes precedence");
        assertThat(steps.get(3).replaced()).extracting(Decision::getAuthor).containsExactly("ada");
    }

    @Test
    void narrowerDecisionKeepsBroaderOneAndFollowsIt() throws IOException {
        storeRows("reject,attorney,lawyer,,,both,ada,2030-01-01");

        Step step = planRows("approve,attorney,lawyer,NOUN,,one-way").getFirst();

        assertThat(step.replaced()).isEmpty();
        assertThat(step.decision().getDecidedAt()).isAfter(Instant.parse("2030-01-01T00:00:00Z"));
    }

    @Test
    void pinOfBlockedWordIsRefused() throws IOException {
        storeRows("block-pattern,law.*");

        assertThat(planRows("pin,attorney,lawyers").getFirst())
                .extracting(Step::status, Step::message)
                .containsExactly(
                        Status.REFUSED, "'lawyer' is blocked by the decision 'block-pattern law.*'; undo that first");
    }

    @Test
    void differentDecisionConflictsUnlessReplacementIsAllowed() throws IOException {
        storeRows(APPROVAL);
        DecisionPlanner planner = new DecisionPlanner(new LexiconView(replica), "bob", false, NOW);

        assertThatThrownBy(() -> planner.planRequests(readRows("relabel,lawyer,attorney,NOUN,related")))
                .isInstanceOf(ConflictException.class)
                .hasMessageContaining("by ada");
    }
}
