package org.lexstream.io;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TextNormalizerTest {
    @ParameterizedTest
    @CsvSource(
            quoteCharacter = '"',
            value = {
                "O\ufb03ce,office",
                "re\u00adport\u200b,report",
                "mon\u200cu\u200dment,monument",
                "isn\u00b4t,isn't",
                "isn\u02bct,isn't",
                "isn\u0092t,isn't",
                "isn`t,isn't",
                "e\u2011mail,e-mail",
                "\uff2e\uff28\uff2b,nhk",
                "Cafe\u0301\u00a0 noir,café noir",
                "Œuvre,œuvre",
                "m²,m²",
                "می\u200cرود,می\u200cرود"
            })
    void typographicVariantsGiveTheTypedLemma(String text, String expectedLemma) {
        assertThat(TextNormalizer.normalize(text)).isEqualTo(expectedLemma);
    }

    @Test
    void normalizationIsIdempotent() {
        String alphabet = "aE `\u00b4\u2018\u0301\u00ad\u200c\u200b\ufb01\u0092\u008a\u0081\u02bc\u0130\n\u0631";
        Random random = new Random(3);
        for (int round = 0; round < 20_000; round++) {
            StringBuilder text = new StringBuilder();
            random.ints(6, 0, alphabet.length()).forEach(index -> text.append(alphabet.charAt(index)));
            String cleaned = TextNormalizer.clean(text.toString());
            String lemma = TextNormalizer.normalize(text.toString());

            assertThat(TextNormalizer.clean(cleaned)).isEqualTo(cleaned);
            assertThat(TextNormalizer.normalize(lemma)).isEqualTo(lemma);
        }
    }
}
