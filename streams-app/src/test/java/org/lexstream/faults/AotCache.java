package org.lexstream.faults;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.spi.ToolProvider;
import org.lexstream.cli.Main;
import org.lexstream.testing.ChildProcess;

/**
 * An ahead-of-time cache of the classes that an instance loads, which removes about two thirds of the CPU time of each
 * process start. The JVM caches only classes from jars, so the directories on the class path are packed first.
 */
final class AotCache {
    private final String classPath;
    private final List<String> jvmOptions = new ArrayList<>();

    /** Writes the jars and the cache to {@code directory}. The training run ingests one article. */
    AotCache(Path directory) throws IOException, InterruptedException {
        classPath = packClassPath(directory);
        Path cacheFile = directory.resolve("classes.aot");
        Path article = Files.writeString(directory.resolve("article.txt"), "The minister signed the treaty.");
        Path data = directory.resolve("training");
        // JDK 25 can link a cached adapter to the wrong method.
        jvmOptions.addAll(List.of("-XX:+UnlockDiagnosticVMOptions", "-XX:-AOTAdapterCaching"));
        List<String> trainingOptions = new ArrayList<>(jvmOptions);
        trainingOptions.add("-XX:AOTCacheOutput=" + cacheFile);
        ChildProcess training = ChildProcess.start(
                data,
                Main.class,
                List.of("ingest", "--data", data.toString(), "--set", "threshold=1", article.toString()),
                new ChildProcess.JvmConfig(classPath, List.copyOf(trainingOptions), Map.of()));
        training.awaitSuccess();
        jvmOptions.addAll(List.of("-XX:AOTCache=" + cacheFile, "-XX:AOTMode=on"));
        // It exists if the build's cache is missing or out of date.
        Path wordNetCache = data.resolve("wordnet.cache");
        if (Files.exists(wordNetCache)) {
            jvmOptions.add("-Dlexstream.wordnet=" + wordNetCache);
        }
    }

    private static String packClassPath(Path directory) {
        ToolProvider jarTool = ToolProvider.findFirst("jar").orElseThrow();
        List<String> jars = new ArrayList<>();
        for (String entry : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
            if (Files.isDirectory(Path.of(entry))) {
                String jar = directory.resolve(jars.size() + ".jar").toString();
                assertThat(jarTool.run(System.out, System.err, "-c0f", jar, "-C", entry, "."))
                        .isZero();
                jars.add(jar);
            } else if (Files.isRegularFile(Path.of(entry))) {
                jars.add(entry);
            }
        }
        return String.join(File.pathSeparator, jars);
    }

    /** Returns the configuration of a JVM that uses the cache, and fails to start if it cannot. */
    ChildProcess.JvmConfig createJvmConfig(Map<String, String> environment) {
        return new ChildProcess.JvmConfig(classPath, jvmOptions, environment);
    }
}
