package org.lexstream.lexicon.admin;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.junit.jupiter.api.Test;
import org.lexstream.avro.Action;
import org.lexstream.avro.Decision;
import org.lexstream.avro.Pos;
import org.lexstream.avro.Relation;
import org.lexstream.codec.Decisions;

class DecisionCsvTest {
    private final List<String> errors = new ArrayList<>();

    private List<Decision> readCsv(String csv) throws IOException {
        List<DecisionRequest> rows = DecisionCsv.read(new ByteArrayInputStream(csv.getBytes(UTF_8)), null, "t.csv");
        rows.stream()
                .filter(row -> row.decision() == null)
                .forEach(row -> errors.add("line " + row.line() + ": " + row.error()));
        return rows.stream()
                .map(DecisionRequest::decision)
                .filter(Objects::nonNull)
                .toList();
    }

    @Test
    void csvRoundTripsAndEscapesFormulas() throws IOException {
        Instant time = Instant.ofEpochSecond(1);
        List<Decision> decisions = List.of(
                new Decision(
                        Action.RELABEL,
                        "café",
                        Pos.NOUN,
                        "tea, \"iced\"",
                        Relation.ANTONYM,
                        true,
                        "'@home",
                        time,
                        "=1+1"),
                new Decision(Action.BLOCK, "-foo", null, null, null, false, "", time, null),
                new Decision(Action.PIN, "a", null, "b", null, true, "", time, null));
        StringBuilder csv = new StringBuilder();
        DecisionCsv.write(decisions, csv);

        assertThat(csv).doesNotContainPattern(",\"?[=@-]");
        assertThat(readCsv(csv.toString())).isEqualTo(decisions);
    }

    @Test
    void invalidRowIsReportedAndOtherRowsAreRead() throws IOException {
        List<Decision> decisions = readCsv(
                "Word;Action;Other;Time\r\nTax;Approve;levy;2024-03-31T14:30:00+0200\r\ntax;bless;levy\r\ntax;pin;duty;01/02/2024\r\ntax;reject\r\n");

        assertThat(decisions).extracting(Decisions::describe).containsExactly("approve tax <-> levy");
        assertThat(errors).hasSize(3);
        assertThat(errors.get(1)).startsWith("line 4: invalid time \"01/02/2024\"");
    }
}
