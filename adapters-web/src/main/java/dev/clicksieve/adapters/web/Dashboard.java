package dev.clicksieve.adapters.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpServer;
import dev.clicksieve.application.port.Refusal;
import io.vavr.control.Try;
import java.io.IOException;
import java.net.BindException;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.ServerSocket;
import java.net.URI;
import java.net.URLConnection;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The server. It only reads the store, so it can run beside a job or outlive it. If another server of the same pipeline
 * has its address, it waits, and takes the address once that is free.
 */
public final class Dashboard implements AutoCloseable {

    private static final int THREADS = 64;
    private static final Duration BIND_EVERY = Duration.ofMillis(250);
    private static final int PROBE_MILLIS = 2000;

    /** A page asks once a second, and its status may be a second old. */
    private static final Duration TIME_TO_SEE_A_STATE = Duration.ofMillis(2500);

    private final InetSocketAddress address;
    private final String host;
    private final String pipelineDigest;
    private final CurrentAnswers answers;
    private final Routes routes;
    private final ExecutorService threads = Executors.newFixedThreadPool(THREADS, Dashboard::daemon);
    private final ScheduledExecutorService standby = Executors.newSingleThreadScheduledExecutor(Dashboard::daemon);
    private @Nullable HttpServer server;

    /**
     * Starts to serve.
     *
     * @param file gives the pipeline file as it is now, and the same object for as long as that is unchanged
     * @param token may be empty only for a loopback address
     */
    public Dashboard(Supplier<Subject> file, InetSocketAddress listen, String token) {
        host = listen.getHostString().contains(":") ? "[" + listen.getHostString() + "]" : listen.getHostString();
        address = new InetSocketAddress(listen.getHostString(), listen.getPort());
        String name = host + ":" + listen.getPort();
        if (token.isEmpty() && !address.isUnresolved() && !address.getAddress().isLoopbackAddress()) {
            throw new Refusal(
                    "the dashboard on " + name + " could be reached from other machines, so it needs a token");
        }
        // Keeps a client that never finishes its request from holding a thread for ever.
        System.getProperties().putIfAbsent("sun.net.httpserver.maxReqTime", "15");
        pipelineDigest = UUID.nameUUIDFromBytes(
                        file.get().job().pipeline().name().getBytes(UTF_8))
                .toString();
        answers = new CurrentAnswers(file);
        routes = new Routes(answers, new AccessControl(token), pipelineDigest);
        Try.run(this::bind).onFailure(cause -> {
            if (!(cause instanceof BindException) || !isServedByItsOwnPipeline()) {
                close();
                throw new Refusal("cannot serve the dashboard on " + name + ": " + cause.getMessage(), cause);
            }
            var unused = standby.scheduleWithFixedDelay(
                    () -> Try.run(this::bind), 0, BIND_EVERY.toMillis(), TimeUnit.MILLISECONDS);
        });
    }

    public synchronized String url() {
        return "http://" + host + ":" + (server == null ? address : server.getAddress()).getPort() + "/";
    }

    /** Where the page is, as a sentence for the user. */
    public synchronized String announcement() {
        return "Dashboard: " + url()
                + (server == null
                        ? " (another process of this pipeline serves it, and this one will once that has ended)"
                        : "");
    }

    /** If a page is open, waits until it has had the time to see the state that the store has now. */
    public void letViewersCatchUp() {
        if (routes.viewedAt().isAfter(Instant.now().minus(TIME_TO_SEE_A_STATE))) {
            Try.run(() -> Thread.sleep(TIME_TO_SEE_A_STATE.toMillis()));
        }
    }

    @Override
    public synchronized void close() {
        if (threads.isShutdown()) {
            return;
        }
        standby.shutdown();
        Optional.ofNullable(server).ifPresent(serving -> serving.stop(0));
        threads.shutdownNow();
        answers.close();
    }

    static Thread daemon(Runnable work) {
        Thread thread = new Thread(work, "clicksieve-dashboard");
        thread.setDaemon(true);
        return thread;
    }

    /** It tries a plain socket first, because an HTTP server that fails to bind leaves its channel open. */
    private synchronized void bind() throws IOException {
        if (standby.isShutdown()) {
            return;
        }
        try (ServerSocket trial = new ServerSocket()) {
            trial.bind(address);
        }
        server = HttpServer.create(address, THREADS);
        server.createContext("/", routes);
        server.setExecutor(threads);
        server.start();
        standby.shutdown();
    }

    private boolean isServedByItsOwnPipeline() {
        return Try.of(() -> {
                    URLConnection other = URI.create(url() + "page.css").toURL().openConnection(Proxy.NO_PROXY);
                    other.setConnectTimeout(PROBE_MILLIS);
                    other.setReadTimeout(PROBE_MILLIS);
                    return pipelineDigest.equals(other.getHeaderField(Routes.PIPELINE_HEADER));
                })
                .getOrElse(false);
    }
}
