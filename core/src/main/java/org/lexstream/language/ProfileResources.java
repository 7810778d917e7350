package org.lexstream.language;

import java.io.IOException;
import java.io.InputStream;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.net.URL;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.SortedMap;
import java.util.TreeMap;
import org.lexstream.io.BadInputException;
import org.lexstream.io.TextDecoder;

/** Reads the UTF-8 class path resources in {@code languages/<code>/}, falling back to {@code languages/default/}. */
final class ProfileResources {
    private static final String DEFAULT_DIRECTORY = "default";

    /** The entries of a properties file, sorted by key. */
    record Values(SortedMap<String, String> entries) {
        String getString(String key) {
            String value = entries.get(key);
            if (value == null) {
                throw new IllegalStateException("the default language profile has no key " + key);
            }
            return value;
        }

        boolean getBoolean(String key) {
            String value = getString(key);
            return switch (value) {
                case "true" -> true;
                case "false" -> false;
                default -> throw new BadInputException("%s must be true or false, not '%s'".formatted(key, value));
            };
        }

        /** Splits the value of {@code key} at spaces. */
        List<String> getList(String key) {
            String value = getString(key);
            return value.isEmpty() ? List.of() : List.of(value.split(" +", -1));
        }
    }

    private final String languageCode;

    ProfileResources(String languageCode) {
        this.languageCode = languageCode;
    }

    /** Returns the language's file, or the default file if the language has none. */
    String readText(String fileName) {
        return findText(languageCode, fileName).orElseGet(() -> readDefaultText(fileName));
    }

    /**
     * Returns the default properties, overridden key by key by the language's.
     *
     * @throws BadInputException if the language's file has a key that the default file does not declare
     */
    Values readProperties(String fileName) {
        SortedMap<String, String> entries = parseProperties(readDefaultText(fileName));
        Map<String, String> overrides = parseProperties(String.join("\n", readAllTexts(languageCode, fileName)));
        for (String key : overrides.keySet()) {
            if (!entries.containsKey(key)) {
                throw new BadInputException("%s has the unknown key %s; the keys are %s"
                        .formatted(getPath(languageCode, fileName), key, entries.keySet()));
            }
        }
        entries.putAll(overrides);
        return new Values(Collections.unmodifiableSortedMap(entries));
    }

    private static SortedMap<String, String> parseProperties(String text) {
        Properties properties = new Properties();
        try {
            properties.load(new StringReader(text));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        SortedMap<String, String> entries = new TreeMap<>();
        for (String key : properties.stringPropertyNames()) {
            entries.put(key, properties.getProperty(key).strip());
        }
        return entries;
    }

    private static String readDefaultText(String fileName) {
        return findText(DEFAULT_DIRECTORY, fileName)
                .orElseThrow(() ->
                        new IllegalStateException(getPath(DEFAULT_DIRECTORY, fileName) + " is not on the class path"));
    }

    private static Optional<String> findText(String directory, String fileName) {
        return readAllTexts(directory, fileName).reversed().stream().findFirst();
    }

    /** Returns every copy of a file in class path order, in which the user's follows the built-in one and overrides it. */
    private static List<String> readAllTexts(String directory, String fileName) {
        String path = getPath(directory, fileName);
        List<String> texts = new ArrayList<>();
        try {
            for (URL url :
                    Collections.list(ProfileResources.class.getClassLoader().getResources(path))) {
                try (InputStream in = url.openStream()) {
                    texts.add(TextDecoder.openReader(in, null).readAllAsString());
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException("cannot read the resource " + path, e);
        }
        return texts;
    }

    private static String getPath(String directory, String fileName) {
        return "languages/" + directory + "/" + fileName;
    }
}
