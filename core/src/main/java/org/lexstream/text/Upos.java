package org.lexstream.text;

import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The part-of-speech tags of Universal Dependencies. A content tag has the same code as its {@link WordClass}. */
public enum Upos {
    NOUN(0, "NN NNS"),
    PROPN(1, "NNP NNPS"),
    VERB(2, "VB VBD VBG VBN VBP VBZ"),
    ADJ(3, "JJ JJR JJS"),
    ADV(4, "RB RBR RBS WRB"),
    ADP(5, "IN RP"),
    AUX(6, "MD"),
    CCONJ(7, "CC CONJ"),
    DET(8, "DT PDT WDT"),
    INTJ(9, "UH"),
    NUM(10, "CD"),
    PART(11, "POS TO PRT"),
    PRON(12, "PRP PRP$ WP WP$ EX"),
    PUNCT(13, ". , : `` '' -LRB- -RRB- ( ) HYPH NFP"),
    SCONJ(14, ""),
    SYM(15, "$ #"),
    X(16, "FW LS ADD AFX GW XX SPACE _SP");

    /** All values in order of code. Codes are dense from 0, so they can index an array of this size. */
    public static final List<Upos> ALL = List.of(values());

    private static final Map<String, Upos> BY_TAG = indexByTag();

    private final int code;

    /** The space-separated tags of the Penn Treebank and of common parsers that map to this tag. */
    private final String aliasTags;

    Upos(int code, String aliasTags) {
        this.code = code;
        this.aliasTags = aliasTags;
    }

    private static Map<String, Upos> indexByTag() {
        Map<String, Upos> byTag = new HashMap<>();
        for (Upos upos : ALL) {
            for (String tag : (upos.name() + " " + upos.aliasTags).strip().split(" ", -1)) {
                byTag.put(tag, upos);
            }
        }
        return Map.copyOf(byTag);
    }

    /** Returns the value for a Universal Dependencies or Penn Treebank tag in any case, or null if it is unknown. */
    public static @Nullable Upos of(String tag) {
        return BY_TAG.get(tag.toUpperCase(Locale.ROOT));
    }

    public static Upos fromCode(int code) {
        return ALL.get(code);
    }

    /** Returns the number that is stored, and hashed into sentence ids. It must never change. */
    public int getCode() {
        return code;
    }

    public boolean isContent() {
        return code <= ADV.code;
    }

    /** Returns the word class of this tag. Requires {@link #isContent()}. */
    public WordClass toWordClass() {
        return WordClass.fromCode(code);
    }
}
