package org.lexstream.http.page;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.lexstream.config.Settings;
import org.lexstream.runtime.SynonymWorker;
import org.lexstream.testing.SyntheticCorpus;
import org.lexstream.testing.TopologyTestHarness;
import org.openqa.selenium.Keys;

/** Withdrawal, decisions, definitions, search targets and rebuilds. */
abstract class MaintenanceScenarios extends PageScenarios {
    MaintenanceScenarios(PageFixture fixture) {
        super(fixture);
    }

    private void sendWireDocuments(int firstNumber, int lastNumber) throws Exception {
        for (int number = firstNumber; number <= lastNumber; number++) {
            fixture.sendDocuments(Map.of(
                    "wire-" + number,
                    PageCorpus.createDocument(
                            new SyntheticCorpus(100 + number).generateSentences(1),
                            "Wire",
                            LocalDate.of(2020, 3, number))));
        }
        browser.waitUntilAsserted(() -> assertThat(fixture.fetchJson("documents?source=Wire")
                        .get("documents")
                        .asInt())
                .isEqualTo(lastNumber));
    }

    /** Submits the decision form, and waits for an answer that contains all {@code expectedTexts}. */
    private void decide(String choice, String words, String... expectedTexts) {
        browser.selectOption("#decide [name=choice]", choice);
        browser.fillField("#decide [name=word]", words.replace(" ", Keys.TAB.toString()), Keys.ENTER);
        browser.waitForText("#decide .outcome", expectedTexts);
    }

    private void importTable(String table, String... expectedTexts) throws IOException {
        Path file = Files.writeString(Files.createTempFile(fixture.directory, "decisions", ".csv"), table);
        browser.waitForElement("#import [type=file]").sendKeys(file.toString());
        browser.activate("#import button");
        browser.waitForText("#import .outcome", expectedTexts);
    }

    @Test
    void onlyPreviewedDocumentsAreWithdrawn() throws Exception {
        sendWireDocuments(1, 2);
        fixture.openPage("?view=maintain&section=withdraw");
        assertThat(browser.getTexts("#withdraw option")).contains("Wire (2 documents, 1 Mar 2020 to 2 Mar 2020)");
        browser.selectOption("#withdraw select", "The Odd");
        browser.activate("#withdraw form button");
        browser.waitForText("#preview", "The Odd");
        browser.selectOption("#withdraw select", "Wire");
        assertThat(browser.getTexts("#preview, button.danger")).isEmpty();

        browser.activate("#withdraw form button");
        browser.waitForText("#preview li", "2 Mar 2020 · Wire wire-2", "verb");
        sendWireDocuments(3, 5);
        browser.activateByText("Withdraw 2 documents");
        browser.waitForText("#withdraw .good", "2 documents withdrawn.");
        browser.waitUntilAsserted(() -> assertThat(fixture.fetchJson("documents?source=Wire")
                        .get("ids")
                        .valueStream()
                        .map(JsonNode::asText))
                .containsExactlyInAnyOrder("wire-3", "wire-4", "wire-5"));
    }

    @Test
    void decisionWorksOrSaysWhyItCannot() {
        fixture.openPage("?view=maintain");
        decide("block", "nounfcs", "Applied", "block nounfc");
        decide("pin", "nounfb nounfc", "blocked");
        assertThat(browser.getTexts("#decide .error")).hasSize(1);
        decide("antonym", "nounfb unseen", "No effect now");
        decide("approve", "nounfb the", "No effect now", "stop word");
        assertThat(browser.getTexts("#decide .good")).isEmpty();

        decide("approve", "nounec nounfd", "Applied", "nounec => nounec, nounfd", "nounfd => nounfd, nounec");
        browser.waitForText("#decisions", "Search rules");
        decide("approve-one-way", "nounec nounfd", "It replaces", "removed: nounfd => nounec");
    }

    @Test
    void importedRowTakesEffectOrIsNamedWithItsCause() throws Exception {
        fixture.callApi("POST", "curation?action=APPROVE&word=nouned&other=nounfe");
        String table = fixture.callApi("GET", "curation/table");
        fixture.openPage("?view=maintain");
        importTable(table, "unchanged");
        assertThat(browser.getTexts("#import .decision-outcome")).isEmpty();

        List<String> lines = table.lines().toList();
        importTable(
                String.join(
                        "\n",
                        lines.getFirst(),
                        lines.getLast().replace("both", "one-way"),
                        "reject,nounee,nounff,,,both,ada,2999-01-01T00:00:00Z,",
                        "block,nounegs,,,,,ada,,"),
                "3 rows: 2 applied, 1 refused",
                "Refused Line 3",
                "future",
                "removed: nounfe => nouned",
                "block nouneg");
    }

    @Test
    void patternIsFoundByWordThatItBlocks() {
        fixture.openPage("?view=maintain");
        decide("block-pattern", "nounf[jk]", "Applied");
        browser.fillField("#decisions [name=about]", "nounfj", Keys.ENTER);
        browser.waitUntilAsserted(() -> assertThat(browser.getTexts("#decisions li b"))
                .singleElement()
                .asString()
                .endsWith("nounf[jk]"));
        browser.activate("#decisions li button");
        browser.waitForText("#decisions", "Undone", "None.");
    }

    @Test
    void writeAsksForTokenAndIsSentAgain() {
        fixture.openPage("?view=maintain");
        browser.failRequests("action=", 401);
        decide("reject", "nounec nounee", "Working");
        browser.waitForElement("dialog[open]");
        browser.sendKeys(Keys.ESCAPE);
        browser.waitForText("#decide .error", "Nothing was changed: this service needs its token");

        browser.activate("#decide form button");
        browser.waitForElement("dialog[open]");
        browser.stopFailingRequests();
        browser.sendKeys("0123456789abcdef", Keys.ENTER);
        browser.waitForText("#decide .outcome", "reject nounec");
    }

    @Test
    void secondDefinitionAddsSecondSense() {
        fixture.openPage("?view=maintain&section=definitions");
        for (String gloss : List.of("a new word", "a country's money")) {
            browser.fillField("#define [name=word]", "coinage");
            browser.fillField("#define [name=gloss]", gloss, Keys.ENTER);
            browser.waitForText("#definitions", gloss);
        }
        assertThat(browser.getTexts("#definitions .gloss")).containsExactly("a new word", "a country's money");
    }

    @Test
    void searchTargetShowsItsStateAndQueryItsSynonyms() throws Exception {
        fixture.callApi("POST", "curation?action=APPROVE&word=nounef&other=nounfg");
        Settings settings =
                TopologyTestHarness.parseSettings("synonyms.file=" + fixture.directory.resolve("synonyms.txt"));
        fixture.getInstance()
                .startSynonymWorker(SynonymWorker.parseConfig(settings).orElseThrow());
        fixture.openPage("?view=maintain&section=search");
        browser.fillField("#expansion input", "nounef", Keys.ENTER);
        browser.waitForText("#expansion", "nounfg (approved)");
        browser.waitForText("#targets li", "working", "synonyms.txt", "rules delivered");
    }

    @Test
    void rebuildListsSettingsSurvivesFailedPollAndSaysHowToServe() {
        fixture.openPage("?view=maintain&section=rebuild");
        assertThat(browser.waitForElement("[name=threshold]").getDomProperty("value"))
                .isEqualTo("3");
        browser.fillField("[name=threshold]", " 500 ");
        browser.fillField("#rebuild [name=name]", "rebuilt", Keys.ENTER);
        browser.waitForText("#progress", "running");

        browser.failRequests("api/rebuild", 0);
        browser.waitForElement("#rebuild .error");
        browser.stopFailingRequests();
        browser.waitForText("#progress", "finished", "lexstream run --data");
        assertThat(browser.getTexts("#rebuild .error")).isEmpty();
    }
}
