import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.solr.embedded.JettySolrRunner;

/** Runs Solr on a free loopback port until standard input closes. */
public final class SolrServer {
    private SolrServer() {}

    /** The argument is Solr's home directory, which receives the port in the file {@code port}. */
    public static void main(String[] arguments) throws Exception {
        Path home = Path.of(arguments[0]);
        System.setProperty("solr.install.dir", home.toString());
        System.setProperty("solr.logs.dir", home.toString());
        Files.writeString(home.resolve("solr.xml"), "<solr/>");
        JettySolrRunner runner = new JettySolrRunner(home.toString(), 0);
        runner.start();
        Files.writeString(home.resolve("port"), runner.getLocalPort() + "\n");
        System.in.readAllBytes();
        Runtime.getRuntime().halt(0);
    }
}
