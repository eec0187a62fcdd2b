package dev.clicksieve.launcher.command;

import dev.clicksieve.adapters.web.Dashboard;
import dev.clicksieve.launcher.run.ServedFile;
import dev.clicksieve.launcher.run.Signals;
import dev.clicksieve.launcher.settings.Endpoint;
import dev.clicksieve.launcher.settings.PipelineFile;
import dev.clicksieve.launcher.settings.UsageErrors;
import java.net.InetSocketAddress;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code dashboard FILE}. */
@Command(name = "dashboard", description = "Serves the pipeline's page without running it.")
public final class DashboardCommand extends PipelineCommand {
    private static final Endpoint USUAL = new Endpoint(InetSocketAddress.createUnresolved("127.0.0.1", 8080), "");

    @Option(
            names = "--port",
            paramLabel = "PORT",
            description = "In place of the port in the pipeline file, or of 8080.")
    private @Nullable Integer port;

    @Override
    void run(PipelineFile file) {
        Endpoint page = file.dashboard().orElse(USUAL);
        if (port != null && (port < 0 || port > 65_535)) {
            throw new UsageErrors("--port takes a number up to 65535");
        }
        InetSocketAddress address = port == null
                ? page.address()
                : InetSocketAddress.createUnresolved(page.address().getHostString(), port);
        CompletableFuture<Boolean> stopped = new CompletableFuture<>();
        Signals.onStop(() -> stopped.complete(true));
        try (Dashboard dashboard = new Dashboard(new ServedFile(path, file), address, page.token())) {
            tell(dashboard.announcement());
            stopped.join();
        }
    }
}
