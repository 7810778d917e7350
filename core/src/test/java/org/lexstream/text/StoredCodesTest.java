package org.lexstream.text;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

/** These numbers are part of the stored format. */
class StoredCodesTest {
    @Test
    void uposCodesAreStableAndDense() {
        String[] namesByCode =
                "NOUN PROPN VERB ADJ ADV ADP AUX CCONJ DET INTJ NUM PART PRON PUNCT SCONJ SYM X".split(" ", -1);

        assertThat(Upos.ALL).hasSameSizeAs(namesByCode);
        for (int code = 0; code < namesByCode.length; code++) {
            assertThat(Upos.fromCode(code).name()).isEqualTo(namesByCode[code]);
            assertThat(Upos.fromCode(code).getCode()).isEqualTo(code);
        }
    }

    @Test
    void wordClassHasTheCodeOfItsTag() {
        for (WordClass pos : WordClass.ALL) {
            Upos upos = Upos.valueOf(pos.name());
            assertThat(pos.getCode()).isEqualTo(upos.getCode());
            assertThat(upos.toWordClass()).isEqualTo(pos);
        }
    }
}
