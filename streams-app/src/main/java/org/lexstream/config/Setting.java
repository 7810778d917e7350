package org.lexstream.config;

import java.time.Duration;
import java.time.Period;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.lexstream.io.TextFormats;

/** The definition of one setting.
 *
 * @param allowedValues a description of the valid values, for error messages
 * @param parser throws {@link IllegalArgumentException} for an invalid value
 */
public record Setting<T>(
        String key, Scope scope, String defaultValue, String allowedValues, Function<String, T> parser) {
    /** Where a value is stored, and when it may change. */
    public enum Scope {
        /** Fixed when the lexicon is created. */
        COUNTING,
        /** Stored in the manifest and shared by all instances. A change starts a full refresh. */
        RANKING,
        /** Applies to one process, and is not stored. */
        PROCESS
    }

    static Setting<Integer> ofInteger(String key, Scope scope, int defaultValue, int min, int max) {
        return new Setting<>(
                key, scope, "" + defaultValue, "a whole number from %d to %d".formatted(min, max), text -> {
                    int value = Integer.parseInt(text);
                    return requireValid(value, value >= min && value <= max);
                });
    }

    static Setting<Double> ofDouble(String key, Scope scope, double defaultValue, double min, double max) {
        return new Setting<>(key, scope, "" + defaultValue, "a number from %s to %s".formatted(min, max), text -> {
            double value = Double.parseDouble(text);
            return requireValid(value, value >= min && value <= max);
        });
    }

    static Setting<String> ofString(String key, Scope scope, String defaultValue, String allowedValues, String regex) {
        Pattern pattern = Pattern.compile(regex);
        return new Setting<>(
                key,
                scope,
                defaultValue,
                allowedValues,
                text -> requireValid(text, pattern.matcher(text).matches()));
    }

    static Setting<Boolean> ofBoolean(String key, Scope scope, boolean defaultValue) {
        return new Setting<>(
                key,
                scope,
                "" + defaultValue,
                "true or false",
                text -> requireValid(text.equals("true"), text.matches("true|false")));
    }

    /** A choice among an enum's constants, written in lower case with hyphens. */
    static <E extends Enum<E>> Setting<E> ofEnum(String key, Scope scope, E defaultValue) {
        Map<String, E> choices = new LinkedHashMap<>();
        for (E constant : defaultValue.getDeclaringClass().getEnumConstants()) {
            choices.put(TextFormats.formatConstant(constant), constant);
        }
        String allowedValues = "one of " + String.join(", ", choices.keySet());
        return new Setting<>(
                key,
                scope,
                TextFormats.formatConstant(defaultValue),
                allowedValues,
                text -> requireValid(choices.getOrDefault(text, defaultValue), choices.containsKey(text)));
    }

    /** A comma-separated set of constants, or "none". The default, "preset", parses to an empty optional. */
    static <E extends Enum<E>> Setting<Optional<Set<E>>> ofEnumSet(String key, Scope scope, Class<E> type) {
        Setting<E> element = ofEnum(key, scope, type.getEnumConstants()[0]);
        String allowedValues = "preset, none, or a list with commas, each being " + element.allowedValues;
        return new Setting<>(key, scope, "preset", allowedValues, text -> switch (text) {
            case "preset" -> Optional.empty();
            case "none" -> Optional.of(Set.of());
            default ->
                Optional.of(Arrays.stream(text.split(",", -1))
                        .map(String::strip)
                        .map(element.parser)
                        .collect(Collectors.toSet()));
        });
    }

    static Setting<Duration> ofDuration(String key, Scope scope, String defaultValue) {
        return new Setting<>(key, scope, defaultValue, "a time such as 500ms, 30s, 10m or 2h", text -> {
            Matcher parts = Pattern.compile("([1-9]\\d{0,7})(ms|s|m|h)").matcher(text);
            long amount = Long.parseLong(requireValid(parts, parts.matches()).group(1));
            return switch (parts.group(2)) {
                case "ms" -> Duration.ofMillis(amount);
                case "s" -> Duration.ofSeconds(amount);
                case "m" -> Duration.ofMinutes(amount);
                default -> Duration.ofHours(amount);
            };
        });
    }

    /** A duration, or "auto", which parses to an empty optional. */
    static Setting<Optional<Duration>> ofAutomaticDuration(String key, Scope scope) {
        Setting<Duration> duration = ofDuration(key, scope, "auto");
        return new Setting<>(
                key,
                scope,
                "auto",
                "auto, or " + duration.allowedValues,
                text -> text.equals("auto") ? Optional.empty() : Optional.of(duration.parser.apply(text)));
    }

    static Setting<Optional<Period>> ofPeriod(String key, Scope scope) {
        return new Setting<>(key, scope, "none", "none, or a period such as 90d, 18mo or 1y", Setting::parsePeriod);
    }

    private static Optional<Period> parsePeriod(String text) {
        if (text.equals("none")) {
            return Optional.empty();
        }
        requireValid(text, text.matches("[1-9]\\d{0,4}(d|w|mo|y)"));
        return Optional.of(Period.parse("P" + text.replace("mo", "m")));
    }

    private static <V> V requireValid(V value, boolean isValid) {
        if (!isValid) {
            throw new IllegalArgumentException();
        }
        return value;
    }

    T parse(String text) {
        try {
            return parser.apply(text);
        } catch (IllegalArgumentException e) {
            throw new SettingException("%s cannot be '%s': it must be %s".formatted(key, text, allowedValues));
        }
    }
}
