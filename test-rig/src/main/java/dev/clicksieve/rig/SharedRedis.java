package dev.clicksieve.rig;

import static org.assertj.core.api.Assertions.assertThat;

import io.vavr.control.Try;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Assumptions;
import org.testcontainers.DockerClientFactory;
import org.testcontainers.containers.GenericContainer;
import org.testcontainers.containers.wait.strategy.Wait;

/** One Redis for the tests that only use it: in a container where a Docker engine answers, else a local process. */
public record SharedRedis(String host, int port) {
    private static final io.vavr.Lazy<SharedRedis> STARTED = io.vavr.Lazy.of(SharedRedis::start);

    /** Emptied. */
    public static SharedRedis fresh() {
        STARTED.get().ask("FLUSHALL");
        return STARTED.get();
    }

    /** For tests that kill or configure their Redis, which a container does not allow. */
    public static RedisProcess ofOnesOwn(Path folder, String... settings) {
        Assumptions.assumeTrue(Rig.onPath("redis-server").isPresent(), "this test needs redis-server on the PATH");
        return new RedisProcess(folder, settings);
    }

    public String url() {
        return "redis://" + host + ":" + port;
    }

    public String ask(String... words) {
        return RedisProcess.ask(host, port, words);
    }

    private static SharedRedis start() {
        if (DockerClientFactory.instance().isDockerAvailable()) {
            GenericContainer<?> container =
                    new GenericContainer<>(System.getenv().getOrDefault("REDIS_TEST_IMAGE", "redis:7"));
            container
                    .withExposedPorts(6379)
                    .waitingFor(Wait.forLogMessage(".*Ready to accept.*", 1))
                    .start();
            System.out.println("Redis for the tests: Testcontainers, " + container.getDockerImageName());
            return new SharedRedis(container.getHost(), container.getMappedPort(6379));
        }
        assertThat(System.getenv("CLICKSIEVE_REQUIRE_DOCKER"))
                .as("Docker was required, and no engine answers")
                .isNull();
        assertThat(Rig.onPath("redis-server"))
                .as("the tests need a Docker engine, or redis-server on the PATH")
                .isPresent();
        RedisProcess process = new RedisProcess(
                Try.of(() -> Files.createTempDirectory(Path.of("target").toAbsolutePath(), "redis"))
                        .get());
        Runtime.getRuntime().addShutdownHook(new Thread(process::close));
        return new SharedRedis(Rig.LOOPBACK, process.port());
    }
}
