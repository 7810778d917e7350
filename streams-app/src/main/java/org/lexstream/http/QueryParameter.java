package org.lexstream.http;

import java.time.DateTimeException;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Pattern;

/**
 * Declaration of a query parameter, used both to parse requests and to generate the OpenAPI document.
 *
 * @param schema JSON Schema of the value
 * @param allowedValues description of the valid values, for error messages
 * @param parser throws {@link IllegalArgumentException} or {@link DateTimeException} for an invalid value
 */
public record QueryParameter<T>(
        String name,
        String description,
        boolean isRequired,
        Map<String, Object> schema,
        String allowedValues,
        Function<String, T> parser) {
    private static final int MAX_TEXT_LENGTH = 1_000;
    private static final int MAX_PATTERN_INPUT_LENGTH = 4_000;

    public static QueryParameter<String> ofText(String name, String description) {
        Map<String, Object> schema = Map.of("type", "string", "maxLength", MAX_TEXT_LENGTH);
        String allowedValues = "a text of at most " + MAX_TEXT_LENGTH + " characters";
        return new QueryParameter<>(name, description, false, schema, allowedValues, text -> {
            checkValid(text.length() <= MAX_TEXT_LENGTH);
            return text;
        });
    }

    public static QueryParameter<String> ofPattern(
            String name, String description, String allowedValues, String regex) {
        Map<String, Object> schema = Map.of("type", "string", "pattern", '^' + regex + '$');
        Pattern pattern = Pattern.compile(regex);
        return new QueryParameter<>(name, description, false, schema, allowedValues, text -> {
            checkValid(text.length() <= MAX_PATTERN_INPUT_LENGTH
                    && pattern.matcher(text).matches());
            return text;
        });
    }

    /** Declares an integer from {@code min} to {@code max}, both inclusive. */
    public static QueryParameter<Integer> ofInteger(String name, String description, int min, int max) {
        Map<String, Object> schema = Map.of("type", "integer", "minimum", min, "maximum", max);
        return new QueryParameter<>(name, description, false, schema, "an integer from " + min + " to " + max, text -> {
            int value = Integer.parseInt(text);
            checkValid(value >= min && value <= max);
            return value;
        });
    }

    public static QueryParameter<Boolean> ofBoolean(String name, String description) {
        return new QueryParameter<>(name, description, false, Map.of("type", "boolean"), "true or false", text -> {
            checkValid(text.equals("true") || text.equals("false"));
            return text.equals("true");
        });
    }

    public static QueryParameter<LocalDate> ofDate(
            String name, String description, Function<String, LocalDate> parser) {
        return new QueryParameter<>(
                name,
                description,
                false,
                Map.of("type", "string"),
                "a date such as 2020-03-31, 2020-03 or 2020",
                parser);
    }

    /** Declares a constant of {@code type}, matched case-insensitively by name. */
    public static <E extends Enum<E>> QueryParameter<E> ofEnum(String name, String description, Class<E> type) {
        List<String> names =
                Arrays.stream(type.getEnumConstants()).map(Enum::name).toList();
        Map<String, Object> schema = Map.of("type", "string", "enum", names);
        return new QueryParameter<>(
                name,
                description,
                false,
                schema,
                "one of " + String.join(", ", names),
                text -> Enum.valueOf(type, text.toUpperCase(Locale.ROOT)));
    }

    public QueryParameter<T> asRequired() {
        return new QueryParameter<>(name, description, true, schema, allowedValues, parser);
    }

    /** Parses {@code text}, or throws an {@link HttpException} with status 400. */
    public T parse(String text) {
        try {
            return parser.apply(text);
        } catch (IllegalArgumentException | DateTimeException _) {
            throw new HttpException(400, "%s cannot be '%.60s': it must be %s".formatted(name, text, allowedValues));
        }
    }

    private static void checkValid(boolean isValid) {
        if (!isValid) {
            throw new IllegalArgumentException();
        }
    }
}
