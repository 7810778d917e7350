package org.lexstream.architecture;

import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.io.IOException;
import java.lang.reflect.Field;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.common.config.types.Password;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.Test;
import org.lexstream.config.Setting;
import org.lexstream.config.Settings;
import org.lexstream.feeds.FeedSourceConnector;
import org.lexstream.io.InputLimits;
import org.lexstream.synonyms.SynonymDeliveryConfig;
import org.lexstream.synonyms.SynonymSinkConnector;

/** Checks the links of the manual, and its tables of settings and limits against the code. */
class ManualTest {
    private static final Path ROOT = Path.of("..").toAbsolutePath().normalize();
    private static final Path README = ROOT.resolve("README.md");
    private static final Pattern RELATIVE_LINK = Pattern.compile("]\\((?!https?:)([^)#]*)(?:#([^)]*))?\\)");
    private static final Pattern LIMIT_VALUE = Pattern.compile("([\\d,]+) (\\w+)");
    private static final Pattern LIMIT_EXPRESSION = Pattern.compile("(\\w+)\\.(\\w+)(?: ([*/]) (\\d+))?");

    /** Settings whose default is described in words, because it is long or depends on the build. */
    private static final Set<String> DESCRIBED_DEFAULTS = Set.of("feeds.user.agent", "synonyms.stop.words");

    private record SettingRow(String key, String scope, String defaultValue) {
        SettingRow {
            defaultValue = DESCRIBED_DEFAULTS.contains(key) ? "" : defaultValue;
        }
    }

    @Test
    void settingsTableMatchesKeysScopesAndDefaults() throws IOException {
        List<SettingRow> expected = new ArrayList<>();
        for (Setting<?> setting : Settings.listAll()) {
            String scope = switch (setting.scope()) {
                case COUNTING -> "fixed";
                case RANKING -> "lexicon";
                case PROCESS -> "process";
            };
            expected.add(new SettingRow(setting.key(), scope, setting.defaultValue()));
        }
        expected.addAll(toSettingRows(new FeedSourceConnector().config(), "feeds"));
        ConfigDef deliverySettings = SynonymDeliveryConfig.createConfigDef();
        expected.addAll(toSettingRows(deliverySettings, "synonyms"));
        toSettingRows(new SynonymSinkConnector().config(), "sink").stream()
                .filter(row -> !deliverySettings.names().contains(row.key()))
                .forEach(expected::add);

        List<SettingRow> documented = readTable("docs/reference/settings.md", "Setting").stream()
                .filter(cells -> !cells.getFirst().endsWith(".*"))
                .map(cells -> new SettingRow(cells.get(0), cells.get(1), cells.get(2)))
                .toList();

        assertThat(documented).containsExactlyInAnyOrderElementsOf(expected);
    }

    @Test
    void limitsTableMatchesConstants() throws IOException, ReflectiveOperationException {
        JavaClasses classes = new ClassFileImporter()
                .withImportOption(new ImportOption.DoNotIncludeTests())
                .importPackages("org.lexstream");
        for (List<String> cells : readTable("docs/reference/limits.md", "Input")) {
            assertThat(parseLimit(cells.get(1))).as(cells.get(0)).isEqualTo(evaluateExpression(cells.get(2), classes));
        }
    }

    @Test
    void limitsTableListsEveryInputLimit() throws IOException {
        List<String> documented = readTable("docs/reference/limits.md", "Input").stream()
                .map(List::getLast)
                .toList();

        assertThat(InputLimits.class.getFields())
                .isNotEmpty()
                .allSatisfy(field -> assertThat(documented).contains("InputLimits." + field.getName()));
    }

    @Test
    void relativeLinksResolveToFilesAndHeadings() throws IOException {
        List<Path> pages = new ArrayList<>(listPages());
        pages.addAll(List.of(README, ROOT.resolve("CHANGELOG.md")));
        SoftAssertions softly = new SoftAssertions();
        for (Path page : pages) {
            for (MatchResult link : findLinks(page)) {
                Path target = link.group(1).isEmpty() ? page : page.resolveSibling(link.group(1));
                String description = ROOT.relativize(page) + ": " + link.group();
                softly.assertThat(target).as(description).exists();
                if (link.group(2) != null && Files.exists(target)) {
                    softly.assertThat(listAnchors(target)).as(description).contains(link.group(2));
                }
            }
        }
        softly.assertAll();
    }

    @Test
    void readmeLinksToEveryPage() throws IOException {
        assertThat(findLinks(README).stream().map(link -> ROOT.resolve(link.group(1))))
                .containsAll(listPages());
    }

    private static List<SettingRow> toSettingRows(ConfigDef definition, String scope) {
        List<SettingRow> rows = new ArrayList<>();
        for (ConfigDef.ConfigKey key : definition.configKeys().values()) {
            String defaultValue = switch (key.hasDefault() ? key.defaultValue : null) {
                case null -> "";
                case Password password -> password.value();
                case Object value -> ConfigDef.convertToString(value, key.type);
            };
            rows.add(new SettingRow(key.name, scope, defaultValue));
        }
        return rows;
    }

    private static long parseLimit(String text) {
        Matcher matcher = LIMIT_VALUE.matcher(text);
        assertThat(matcher.matches()).as("\"%s\" is a number and a unit", text).isTrue();
        long value = Long.parseLong(matcher.group(1).replace(",", ""));
        return matcher.group(2).equals("MiB") ? value << 20 : value;
    }

    /** Evaluates {@code SimpleClassName.FIELD}, optionally followed by {@code * N} or {@code / N}. */
    private static long evaluateExpression(String expression, JavaClasses classes) throws ReflectiveOperationException {
        Matcher matcher = LIMIT_EXPRESSION.matcher(expression);
        assertThat(matcher.matches()).as("\"%s\" names a constant", expression).isTrue();
        JavaClass owner = classes.stream()
                .filter(type -> type.isTopLevelClass() && type.getSimpleName().equals(matcher.group(1)))
                .findFirst()
                .orElseThrow(() -> new ClassNotFoundException(expression));
        Field field = owner.reflect().getDeclaredField(matcher.group(2));
        field.setAccessible(true);
        long value = field.getLong(null);
        if (matcher.group(3) == null) {
            return value;
        }
        long operand = Long.parseLong(matcher.group(4));
        return matcher.group(3).equals("*") ? value * operand : value / operand;
    }

    /** Returns the cells, without backticks, of the table whose first column is {@code firstHeader}. */
    private static List<List<String>> readTable(String page, String firstHeader) throws IOException {
        List<List<String>> rows = Files.readAllLines(ROOT.resolve(page)).stream()
                .dropWhile(line -> !line.startsWith("| " + firstHeader + " |"))
                .takeWhile(line -> line.startsWith("|"))
                .skip(2)
                .map(line -> Stream.of(line.substring(1, line.length() - 1).split("(?<!\\\\)\\|", -1))
                        .map(cell -> cell.replace("`", "").strip())
                        .toList())
                .toList();
        assertThat(rows).as("the table in %s", page).isNotEmpty();
        return rows;
    }

    private static List<Path> listPages() throws IOException {
        try (Stream<Path> files = Files.walk(ROOT.resolve("docs"))) {
            return files.filter(file -> file.toString().endsWith(".md")).toList();
        }
    }

    private static List<MatchResult> findLinks(Path page) throws IOException {
        return RELATIVE_LINK.matcher(Files.readString(page)).results().toList();
    }

    /** Returns the anchors that GitHub generates for the headings of {@code page}. */
    private static List<String> listAnchors(Path page) throws IOException {
        return Files.readAllLines(page).stream()
                .filter(line -> line.startsWith("#"))
                .map(line -> line.replaceAll("^#+ |[^\\p{L}\\d _-]", "")
                        .replace(' ', '-')
                        .toLowerCase(Locale.ROOT))
                .toList();
    }
}
