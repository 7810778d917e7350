package org.lexstream.lexicon;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Path;
import java.time.Duration;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.lexstream.avro.Action;
import org.lexstream.avro.Change;
import org.lexstream.avro.ChangeKind;
import org.lexstream.avro.Decision;
import org.lexstream.avro.Definition;
import org.lexstream.avro.Pos;
import org.lexstream.codec.Decisions;
import org.lexstream.config.Settings;
import org.lexstream.kafka.LexiconClient;
import org.lexstream.lexicon.admin.ChangeSubscription;
import org.lexstream.lexicon.admin.ConflictException;
import org.lexstream.lexicon.admin.DecisionCsv;
import org.lexstream.lexicon.admin.DecisionOutcome;
import org.lexstream.lexicon.admin.DecisionOutcome.Status;
import org.lexstream.lexicon.admin.KeyedDecision;
import org.lexstream.lexicon.admin.WithdrawalService;
import org.lexstream.lexicon.export.ExportFormat;
import org.lexstream.lexicon.query.DocumentFilter;
import org.lexstream.lexicon.query.RuleFinder;
import org.lexstream.lexicon.query.SelectionToken;
import org.lexstream.protocol.ControlMessage;
import org.lexstream.protocol.RefreshStatus;
import org.lexstream.runtime.DataDirectory;
import org.lexstream.runtime.LexiconInstance;
import org.lexstream.runtime.LexiconLocator;
import org.lexstream.runtime.LexiconRebuilder;
import org.lexstream.runtime.LexiconSession;
import org.lexstream.runtime.OpenMode;
import org.lexstream.testing.DatedCorpus;
import org.lexstream.text.WordClass;

/** Tests the write operations on one shared instance, since an embedded broker is slow to start. */
@Timeout(400)
class LexiconAdminIT {
    @TempDir
    static Path tempDirectory;

    private static LexiconInstance instance;
    private static LexiconReader reader;
    private static LexiconAdmin admin;

    @BeforeAll
    @Timeout(400)
    static void startInstance() throws Exception {
        Settings settings = new Settings(Map.of("language", "fr", "reservoir", "8", "store.memory.mb", "64"));
        instance = LexiconInstance.start(
                new LexiconLocator(new DataDirectory(tempDirectory.resolve("source")), null, settings), OpenMode.LOAD);
        reader = instance.getReader();
        admin = instance.getAdmin();
        admin.getIngestion().sendDocuments(DatedCorpus.createDocuments());
        admin.getRefreshes().runRefresh();
    }

    @AfterAll
    static void closeInstance() {
        instance.close();
    }

    private static Decision createDecision(Action action, String subject, String target) {
        return Decisions.of(action, subject, target, null);
    }

    private static RefreshStatus getRefreshStatus() {
        return reader.getView().getReplica().getRefreshStatus();
    }

    private static String export(LexiconReader source) throws IOException {
        StringWriter out = new StringWriter();
        source.getExporter().write(ExportFormat.JSONL, out);
        return out.toString();
    }

    @Test
    void newWordIsPublishedOnceEvenIfTwoInstancesReportIt() throws Exception {
        LexiconClient client = instance.getClient();
        try (var _ = admin.startTrendMonitor()) {
            client.awaitCondition(() -> getRefreshStatus().trendChanges() > 0, () -> {});
        }
        var duplicate =
                new ControlMessage.TrendsDetected.Event(ChangeKind.NEW_WORD, "coinage", WordClass.NOUN, List.of());
        var marker = new ControlMessage.TrendsDetected.Event(ChangeKind.NEW_WORD, "marker", WordClass.NOUN, List.of());
        client.sendControlMessage(
                new ControlMessage.TrendsDetected(1, getRefreshStatus().newestDay() + 1, List.of(duplicate, marker)));
        client.awaitCondition(() -> getRefreshStatus().trendChanges() == 1, () -> {});

        List<String> newWords = new ArrayList<>();
        try (ChangeSubscription subscription = admin.subscribeToChanges(true)) {
            List<Change> changes;
            do {
                changes = subscription.poll(Duration.ofSeconds(2));
                changes.stream()
                        .filter(change -> change.getKind() == ChangeKind.NEW_WORD)
                        .map(Change::getLemma)
                        .forEach(newWords::add);
            } while (!changes.isEmpty() || !newWords.contains("marker"));
        }
        assertThat(newWords).containsExactlyInAnyOrder("coinage", "marker");
    }

    private static DecisionOutcome recordDecision(Action action, String subject, String target) throws Exception {
        return admin.getCuration().recordDecision(createDecision(action, subject, target), "ada", true);
    }

    private static List<String> undoDecision(DecisionOutcome outcome) throws Exception {
        return admin
                .getCuration()
                .undoDecision(outcome.decision().key(), outcome.decision().version())
                .restored()
                .stream()
                .map(KeyedDecision::summary)
                .toList();
    }

    @Test
    void outcomesGiveRulesAndUndoRestoresEachReplacedDecision() throws Exception {
        DecisionOutcome bothWays = recordDecision(Action.APPROVE, "nounabs", "nounacs");
        assertThat(bothWays.status()).isEqualTo(Status.APPLIED);
        assertThat(bothWays.rules()).contains("nounab => nounab, nounac", "nounacs => nounacs, nounabs");
        assertThat(recordDecision(Action.APPROVE, "nounac", "nounab").status()).isEqualTo(Status.UNCHANGED);

        Decision oneWayApproval = createDecision(Action.APPROVE, "nounab", "nounac");
        oneWayApproval.setOneWay(true);
        assertThatThrownBy(() -> admin.getCuration().recordDecision(oneWayApproval, "bob", false))
                .isInstanceOf(ConflictException.class);
        DecisionOutcome oneWay = admin.getCuration().recordDecision(oneWayApproval, "bob", true);
        assertThat(oneWay.rules()).containsExactly("nounab => nounab, nounac", "nounabs => nounabs, nounacs");
        assertThat(oneWay.removedRules()).containsExactly("nounac => nounab", "nounacs => nounabs");
        assertThat(oneWay.listNotices())
                .singleElement()
                .asString()
                .contains("replaces 'approve nounab <-> nounac' by ada");

        DecisionOutcome rejection = recordDecision(Action.REJECT, "nounab", "nounac");
        assertThat(rejection.rules()).isEmpty();
        assertThatThrownBy(() -> undoDecision(bothWays))
                .isInstanceOf(ConflictException.class)
                .hasMessageContaining("reject");
        assertThat(undoDecision(rejection)).containsExactly("approve nounab -> nounac");
        assertThat(undoDecision(oneWay)).containsExactly("approve nounab <-> nounac");
        assertThat(new RuleFinder(reader.getView()).findRules(oneWayApproval)).isEqualTo(bothWays.rules());
        assertThat(undoDecision(bothWays)).isEmpty();
        assertThatThrownBy(() -> undoDecision(bothWays)).isInstanceOf(ConflictException.class);
        assertThat(reader.getDecisions().findDecisions(List.of("nounab", "nounac"), null))
                .isEmpty();
    }

    @Test
    void rowsWithoutEffectAreNamedWithTheirCause() throws Exception {
        String table = """
                action,word,other,relation
                approve,nounda,avec
                relabel,nounda,verba,antonym
                reject,nounda,nounzzz
                correct,noundas,other
                block-pattern,zz.*
                pin,nounda,noundb
                """;

        List<DecisionOutcome> outcomes = admin.getCuration()
                .importDecisions(DecisionCsv.read(new ByteArrayInputStream(table.getBytes(UTF_8)), null, ""), "ada");

        assertThat(DecisionOutcome.summarizeRows(outcomes)).isEqualTo("6 rows: 1 applied, 5 inactive");
        assertThat(outcomes.stream().flatMap(outcome -> outcome.listNotices().stream()))
                .satisfiesExactly(
                        notice -> assertThat(notice)
                                .startsWith("line 2: ")
                                .endsWith("'avec' is a stop word of the search engine"),
                        notice -> assertThat(notice)
                                .startsWith(
                                        "line 3: 'relabel nounda <-> verba as antonym' is stored, but has no effect now"),
                        notice -> assertThat(notice).contains("'nounzzz' has no entry"),
                        notice -> assertThat(notice).endsWith("the entry of 'nounda' is not changed"),
                        notice -> assertThat(notice).contains("matches no entry"));
    }

    @Test
    void secondSenseDoesNotOverwriteFirst() throws Exception {
        List<String> ids = new ArrayList<>();
        for (String gloss : List.of("la guerre", "la paix", "la guerre")) {
            Definition sense = new Definition("NounCA", Pos.NOUN, gloss, List.of(), List.of(), List.of(), List.of(), 1);
            ids.add(admin.getDefinitions().addSense(sense, null).key());
        }
        assertThat(ids).containsExactly("curated:nounca|NOUN|1", "curated:nounca|NOUN|2", "curated:nounca|NOUN|1");

        assertThat(admin.undoByKey(ids.getFirst(), null).summary()).isEqualTo("define nounca (NOUN) 1: la guerre");
        assertThat(reader.getDecisions().findDefinitions("nounca")).containsOnlyKeys("curated:nounca|NOUN|2");
    }

    @Test
    void rebuildReplaysDecisionsAndLaterWithdrawals() throws Exception {
        recordDecision(Action.BLOCK, "nounaa", null);
        assertThat(export(reader)).doesNotContain("\"nounaa\"");

        Path targetDirectory = tempDirectory.resolve("target");
        Map<String, String> overrides = Map.of("partitions", "3", "store.memory.mb", "64");

        LexiconRebuilder firstRun = new LexiconRebuilder(instance.getClient(), true, targetDirectory, overrides);
        try (LexiconSession target = firstRun.openTarget()) {
            assertThat(firstRun.run(target.getClient(), _ -> {}).documents()).isEqualTo(30);

            DocumentFilter filter = new DocumentFilter(List.of(), "the odd", null, LocalDate.of(2019, 12, 31));
            WithdrawalService.Plan plan = admin.getWithdrawals().planWithdrawal(filter);
            assertThat(plan.selection().documents()).hasSize(6);
            assertThat(plan.needsConfirmation()).isFalse();
            SelectionToken token = plan.selection().token();
            DocumentFilter otherFilter = new DocumentFilter(List.of(), "the odd", null, null);
            assertThatThrownBy(() -> admin.getWithdrawals().planPreviewedWithdrawal(otherFilter, token))
                    .isInstanceOf(ConflictException.class);
            admin.getWithdrawals().withdrawDocuments(admin.getWithdrawals().planPreviewedWithdrawal(filter, token));
            admin.getRefreshes().runRefresh();

            List<String> messages = new ArrayList<>();
            LexiconRebuilder secondRun = new LexiconRebuilder(instance.getClient(), true, targetDirectory, overrides);
            assertThat(secondRun.run(target.getClient(), messages::add).documents())
                    .isEqualTo(24);
            assertThat(messages).contains("copied 0 records of lexstream.curation");
            assertThat(export(target.getReader())).isNotEmpty().isEqualTo(export(reader));
        }
        assertThatThrownBy(() ->
                        new LexiconRebuilder(instance.getClient(), true, tempDirectory.resolve("source"), overrides))
                .hasMessageContaining("was not rebuilt from");
    }
}
