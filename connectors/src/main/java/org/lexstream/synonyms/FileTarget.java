package org.lexstream.synonyms;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.net.URI;
import java.nio.channels.FileChannel;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFileAttributes;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A synonym file, with an optional URL that reloads it. Until the engine has accepted a new version, the last accepted
 * one stays in a hidden sibling file, so that a rollback is possible after an outage or a restart too.
 */
final class FileTarget implements SynonymTarget {
    /** The reload APIs of Elasticsearch and OpenSearch, whose parsers read a weight as a word. */
    private static final Pattern UNWEIGHTED_RELOAD_PATH = Pattern.compile("/_re(load|fresh)_search_analyzers");

    private static final int MAX_SYMBOLIC_LINKS = 40;

    private final Path configuredPath;
    private final @Nullable URI reloadUri;
    private final EngineClient client;
    private final boolean supportsWeights;
    /** Initially true, because the previous process may have stopped between a write and its reload request. */
    private boolean isReloadPending = true;

    FileTarget(Path configuredPath, @Nullable URI reloadUri, EngineClient client) {
        this.configuredPath = configuredPath;
        this.reloadUri = reloadUri;
        this.client = client;
        supportsWeights = reloadUri == null
                || !UNWEIGHTED_RELOAD_PATH.matcher(reloadUri.getPath()).find();
    }

    @Override
    public String getType() {
        return "file";
    }

    @Override
    public String getLocation() {
        return configuredPath.toString();
    }

    @Override
    public int countRules() throws IOException {
        return (int) new String(readContent(configuredPath), UTF_8)
                .lines()
                .filter(line -> !line.isBlank() && !line.startsWith("#"))
                .count();
    }

    @Override
    public boolean publishRules(List<SynonymRule> rules) throws IOException {
        Path file = resolveLinks(configuredPath);
        Path backupFile = file.resolveSibling("." + file.getFileName() + ".previous");
        byte[] oldContent = readContent(file);
        byte[] newContent = rules.stream()
                .map(rule -> (supportsWeights ? rule : rule.withoutWeights()).toSolrLine() + '\n')
                .collect(Collectors.joining())
                .getBytes(UTF_8);
        if (!Files.exists(file) || !Arrays.equals(oldContent, newContent)) {
            if (reloadUri != null && !Files.exists(backupFile)) {
                replaceFile(backupFile, oldContent, file);
            }
            replaceFile(file, newContent, file);
            isReloadPending = true;
        }
        if (!isReloadPending) {
            return false;
        }
        try {
            requestReload();
        } catch (EngineRejectionException e) {
            if (!Files.exists(backupFile)) {
                throw e;
            }
            throw e.rollBack(() -> {
                Files.move(backupFile, file, StandardCopyOption.ATOMIC_MOVE);
                requestReload();
            });
        }
        Files.deleteIfExists(backupFile);
        isReloadPending = false;
        return true;
    }

    private void requestReload() throws IOException {
        if (reloadUri != null) {
            client.sendRequest("POST", reloadUri, null);
        }
    }

    private static byte[] readContent(Path file) throws IOException {
        return Files.exists(file) ? Files.readAllBytes(file) : new byte[0];
    }

    /** Unlike {@link Path#toRealPath}, accepts a link to a file that does not exist yet. */
    static Path resolveLinks(Path path) throws IOException {
        Path file = path;
        for (int linkCount = 0; Files.isSymbolicLink(file); linkCount++) {
            if (linkCount == MAX_SYMBOLIC_LINKS) {
                throw new FileSystemException(path.toString(), null, "too many levels of symbolic links");
            }
            file = file.resolveSibling(Files.readSymbolicLink(file));
        }
        return file;
    }

    /** Replaces {@code file} atomically, with the mode, group and owner of {@code attributeSource} if that exists. */
    private static void replaceFile(Path file, byte[] content, Path attributeSource) throws IOException {
        Path temporaryFile = file.resolveSibling("." + file.getFileName() + ".new");
        Files.deleteIfExists(temporaryFile);
        Files.write(temporaryFile, content);
        try (FileChannel channel = FileChannel.open(temporaryFile, WRITE)) {
            PosixFileAttributeView view = Files.getFileAttributeView(temporaryFile, PosixFileAttributeView.class);
            if (view != null && Files.exists(attributeSource)) {
                copyAttributes(Files.readAttributes(attributeSource, PosixFileAttributes.class), view);
            }
            channel.force(true);
        }
        Files.move(temporaryFile, file, StandardCopyOption.ATOMIC_MOVE);
    }

    private static void copyAttributes(PosixFileAttributes source, PosixFileAttributeView target) throws IOException {
        target.setPermissions(source.permissions());
        try {
            target.setGroup(source.group());
            target.setOwner(source.owner());
        } catch (FileSystemException _) {
            // Only root may change the owner, and only a member of a group may assign it.
        }
    }
}
