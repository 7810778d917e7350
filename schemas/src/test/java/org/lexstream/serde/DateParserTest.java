package org.lexstream.serde;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DateParserTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "2021-08-21",
                " 2021-08-21T23:30:00-05:00",
                "2021-08-21 10:00:00.123456+0000",
                "2021/8/21",
                "2021.08.21",
                "20210821",
                "20210821.0",
                "20210821T100000Z",
                "20210821100000",
                "1629540000",
                "1629540000.25",
                "1629540000000",
                "1629540000000000000",
                "Sat, 21 Aug 2021 10:00:00 GMT",
                "21 Aug 21 10:00 EST",
                "Sat Aug 21 15:21:41 CEST 2021",
                "Sat Aug 21 15:21:41 +0000 2021",
                "August 21st, 2021",
                "21-Aug-21",
                "Aug. 21, 2021 at 3:05 p.m.",
                "10:00 August 21, 2021",
                "21st of August 2021",
                "samedi 21 août 2021 à 10h30",
                "21. August 2021",
                "21 de agosto de 2021",
                "21 августа 2021",
                "2021年8月21日",
                "21/08/2021 10:00",
                "8/21/2021",
                "21.08.21",
                "2021-Aug-21"
            })
    void dateFormatsGiveTheSameDay(String text) {
        assertThat(DateParser.parseDate(text)).isEqualTo(LocalDate.of(2021, 8, 21));
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "yesterday", "20", "2021", "45353", "2019-02-29", "31 Feb 2024", "+999999999-12-31"})
    void otherTextIsRejected(String text) {
        assertThatThrownBy(() -> DateParser.parseDate(text))
                .isInstanceOf(DateTimeException.class)
                .hasMessageStartingWith("'" + text + "' is not a date");
    }

    @Test
    void ambiguousDateRequiresAnOrder() {
        assertThatThrownBy(() -> DateParser.parseDate("01/02/2024")).hasMessageContaining("ambiguous");
        assertThat(DateParser.parseDate("01/02/2024", DateParser.DateOrder.DMY)).isEqualTo("2024-02-01");
        assertThat(DateParser.parseDate("01/02/2024", DateParser.DateOrder.MDY)).isEqualTo("2024-01-02");
        assertThat(DateParser.parseDate("01.02.2024")).isEqualTo("2024-02-01");
    }

    @ParameterizedTest
    @CsvSource({
        "2024-05-06,2024-05-06T00:00:00Z",
        "2024-05-06 10:00,2024-05-06T10:00:00Z",
        "2024-05-06T10:00:00+0200,2024-05-06T08:00:00Z",
        "2024-05-06T10:00:00.123456789Z,2024-05-06T10:00:00.123456789Z",
        "6 May 2024 12:30 AM EDT,2024-05-06T04:30:00Z",
        "6 May 2024 10:00 GMT+5:30,2024-05-06T04:30:00Z",
        "1714989600500,2024-05-06T10:00:00.500Z"
    })
    void timeIsInUtcUnlessItHasAZone(String text, Instant expected) {
        assertThat(DateParser.parseInstant(text)).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource({"2020,2020-01-01,2020-12-31", "2020-02,2020-02-01,2020-02-29", "15/03/2020,2020-03-15,2020-03-15"})
    void boundCoversAYearAMonthOrADay(String text, LocalDate firstDay, LocalDate lastDay) {
        assertThat(DateParser.parseFirstDay(text)).isEqualTo(firstDay);
        assertThat(DateParser.parseLastDay(text)).isEqualTo(lastDay);
    }
}
