package dev.clicksieve.launcher.command;

import dev.clicksieve.adapters.web.Dashboard;
import dev.clicksieve.launcher.run.Signals;
import dev.clicksieve.launcher.settings.Endpoint;
import dev.clicksieve.launcher.settings.PipelineFile;
import java.net.InetSocketAddress;
import java.util.concurrent.CompletableFuture;
import picocli.CommandLine.Command;

/** {@code dashboard FILE}. */
@Command(name = "dashboard", description = "Serves the pipeline's page without running it.")
public final class DashboardCommand extends PipelineCommand {
    private static final Endpoint USUAL = new Endpoint(InetSocketAddress.createUnresolved("127.0.0.1", 8080), "");

    @Override
    void run(PipelineFile file) {
        Endpoint page = file.dashboard().orElse(USUAL);
        CompletableFuture<Boolean> stopped = new CompletableFuture<>();
        Signals.onStop(() -> stopped.complete(true));
        try (Dashboard dashboard = new Dashboard(
                file.job(this::tell),
                page.address(),
                page.token(),
                () -> file.layout(file.pipeline().input().name()))) {
            tell("Dashboard: " + dashboard.url());
            stopped.join();
        }
    }
}
