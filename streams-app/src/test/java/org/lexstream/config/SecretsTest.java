package org.lexstream.config;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SecretsTest {
    @Test
    void resolvesFileAndEnvironmentReferences(@TempDir Path tempDirectory) throws IOException {
        Files.writeString(tempDirectory.resolve("token"), "a$1b\n");
        Path file = Files.writeString(tempDirectory.resolve("all.properties"), "key=c");
        assertThat(Secrets.resolve(
                        "kafka.x",
                        "${dir:%s:token} ${file:%s:key} ${env:PATH} ${vault:d:e}".formatted(tempDirectory, file)))
                .isEqualTo("a$1b c " + System.getenv("PATH") + " ${vault:d:e}");
    }

    @Test
    void unresolvedReferenceIsNamedInError(@TempDir Path tempDirectory) {
        assertThatThrownBy(() -> Secrets.resolve("http.token", "${file:%s/none:key}".formatted(tempDirectory)))
                .isInstanceOf(SettingException.class)
                .hasMessageContainingAll("http.token", "none:key");
    }

    @Test
    void malformedJaasConfigIsRejectedWithoutLeakingPassword() {
        assertThatThrownBy(() -> Secrets.resolve("kafka.sasl.jaas.config", "a.Module required password=open sesame;"))
                .isInstanceOf(SettingException.class)
                .hasMessageNotContaining("sesame")
                .hasNoCause();
    }
}
