import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.opensearch.Version;
import org.opensearch.analysis.common.CommonAnalysisModulePlugin;
import org.opensearch.common.settings.Settings;
import org.opensearch.env.Environment;
import org.opensearch.http.HttpServerTransport;
import org.opensearch.node.InternalSettingsPreparer;
import org.opensearch.node.Node;
import org.opensearch.plugins.PluginInfo;
import org.opensearch.transport.Netty4ModulePlugin;

/** Runs one OpenSearch node on a free loopback port until standard input closes. */
public final class OpenSearchServer extends Node {
    private OpenSearchServer(Environment environment) {
        super(
                environment,
                List.of(describePlugin(CommonAnalysisModulePlugin.class), describePlugin(Netty4ModulePlugin.class)),
                true);
    }

    private static PluginInfo describePlugin(Class<?> type) {
        return new PluginInfo(
                type.getName(), "class path plug-in", "1", Version.CURRENT, "25", type.getName(), List.of(), false);
    }

    /** The argument is the node's home directory, which receives the port in the file {@code port}. */
    public static void main(String[] arguments) throws Exception {
        Path home = Path.of(arguments[0]);
        Settings settings = Settings.builder()
                .put("path.home", home.toString())
                .put("discovery.type", "single-node")
                .put("network.host", "127.0.0.1")
                .put("http.port", 0)
                .put("transport.port", 0)
                .put("cluster.routing.allocation.disk.threshold_enabled", false)
                .build();
        Node node = new OpenSearchServer(InternalSettingsPreparer.prepareEnvironment(
                        settings, Map.of(), home.resolve("config"), () -> "test"))
                .start();
        int port = node.injector()
                .getInstance(HttpServerTransport.class)
                .boundAddress()
                .publishAddress()
                .getPort();
        Files.writeString(home.resolve("port"), port + "\n");
        System.in.readAllBytes();
        Runtime.getRuntime().halt(0);
    }
}
