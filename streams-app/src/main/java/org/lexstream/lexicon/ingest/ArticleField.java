package org.lexstream.lexicon.ingest;

import java.util.List;

/** The fields of an article in a table or a JSON object, with the names that common tools give them. */
public enum ArticleField {
    TEXT("text content body article articletext maintext fulltext articlebody bodytext contenttext contenthtml"
            + " textcontent articlecontent plaintext story texte description summary abstract"),
    TITLE("title headline heading titre titel"),
    DATE("date published publishedat publishdate publisheddate datepublish datepublished pubdate publicationdate"
            + " webpublicationdate datum datetime timestamp createdat created time"),
    SOURCE("source sourcename publisher publication outlet sitename site sourcedomain domain"),
    URL("url link weburl articleurl permalink uri"),
    LANGUAGE("language lang"),
    ID("id docid documentid articleid");

    /** In order of preference, as {@link #normalizeName} returns them. */
    @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable.
    private final List<String> columnNames;

    ArticleField(String columnNames) {
        this.columnNames = List.of(columnNames.split(" "));
    }

    List<String> getColumnNames() {
        return columnNames;
    }

    /** Makes "published_at", "publishedAt" and "Published at" equal. */
    static String normalizeName(String name) {
        StringBuilder normalized = new StringBuilder(name.length());
        name.codePoints()
                .filter(Character::isLetterOrDigit)
                .map(Character::toLowerCase)
                .forEach(normalized::appendCodePoint);
        return normalized.toString();
    }
}
