package dev.clicksieve.s3;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.clicksieve.rig.Child;
import dev.clicksieve.rig.Rig;
import dev.clicksieve.rig.Web;
import io.vavr.CheckedRunnable;
import io.vavr.control.Try;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.http.HttpRequest;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Pattern;

/** S3Proxy on loopback with the bucket {@code bills}, behind a relay that can refuse every request from some write on. */
final class S3Server implements AutoCloseable {
    private static final Pattern WRITE = Pattern.compile("(PUT|POST|DELETE) /bills");
    private static final String REFUSAL = "HTTP/1.1 403 Forbidden\r\nContent-Length: 0\r\nConnection: close\r\n\r\n";

    private final int port = Rig.freePort();
    private final ServerSocket relay = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
    private final Child server;
    private final AtomicInteger writesLeft = new AtomicInteger(Integer.MAX_VALUE);
    private volatile Runnable atTheCut = () -> {};

    S3Server(Path folder) throws IOException {
        Files.writeString(folder.resolve("s3proxy.conf"), """
                s3proxy.endpoint=http://127.0.0.1:%d
                s3proxy.authorization=none
                s3proxy.ignore-unknown-headers=true
                jclouds.provider=transient
                jclouds.identity=any
                jclouds.credential=any
                """.formatted(port));
        String jar = Path.of("target/s3proxy.jar").toAbsolutePath().toString();
        server = new Child(
                folder,
                Rig.java(jar, "-XX:TieredStopAtLevel=1", "org.gaul.s3proxy.Main", "--properties", "s3proxy.conf"));
        Rig.until(
                "the bucket is made",
                () -> Web.send(
                                        "http://127.0.0.1:" + port + "/bills",
                                        request -> request.PUT(HttpRequest.BodyPublishers.noBody()))
                                .statusCode()
                        == 200);
        inTheBackground(() -> {
            while (true) {
                Socket client = relay.accept();
                inTheBackground(() -> relay(client));
            }
        });
    }

    /** Hadoop's settings, with which it asks no other host for a region or for credentials. */
    Map<String, String> settings() {
        return Map.of(
                "fs.s3a.endpoint", "http://127.0.0.1:" + relay.getLocalPort(),
                "fs.s3a.endpoint.region", "us-east-1",
                "fs.s3a.path.style.access", "true",
                "fs.s3a.aws.credentials.provider", "org.apache.hadoop.fs.s3a.SimpleAWSCredentialsProvider",
                "fs.s3a.access.key", "any",
                "fs.s3a.secret.key", "any",
                "fs.s3a.fast.upload.buffer", "array");
    }

    /** Lets this many writes through. At the next, it runs the action, and from then on nothing reaches the server. */
    void cutAfter(int writes, Runnable action) {
        atTheCut = action;
        writesLeft.set(writes);
    }

    /** Lets everything through again, and says whether it had come to the cut. */
    boolean mend() {
        return writesLeft.getAndSet(Integer.MAX_VALUE) < 0;
    }

    @Override
    public void close() throws IOException {
        server.close();
        relay.close();
    }

    private void relay(Socket client) throws IOException {
        try (client;
                Socket upstream = Rig.connect(port)) {
            client.setTcpNoDelay(true);
            upstream.setTcpNoDelay(true);
            inTheBackground(() -> {
                try (client) {
                    upstream.getInputStream().transferTo(client.getOutputStream());
                }
            });
            byte[] request = new byte[1 << 16];
            for (int count; (count = client.getInputStream().read(request)) > 0; ) {
                if (WRITE.matcher(new String(request, 0, count, ISO_8859_1)).lookingAt()
                        && writesLeft.decrementAndGet() == -1) {
                    atTheCut.run();
                }
                if (writesLeft.get() < 0) {
                    client.getOutputStream().write(REFUSAL.getBytes(ISO_8859_1));
                    return;
                }
                upstream.getOutputStream().write(request, 0, count);
            }
        }
    }

    /** Each thread ends with the exception of its closed socket. */
    private static void inTheBackground(CheckedRunnable work) {
        Thread thread = new Thread(() -> Try.run(work));
        thread.setDaemon(true);
        thread.start();
    }
}
