package dev.clicksieve.benchmarks.peer;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.WRITE;

import com.google.common.base.Preconditions;
import dev.clicksieve.engine.bytes.Bytes;
import dev.clicksieve.rig.Rig;
import java.io.IOException;
import java.io.InputStream;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.zip.GZIPInputStream;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;

/** What it takes only to get the lines, in one thread. Each throws unless it has got them all. */
final class Transports {
    private static final int BUFFER_BYTES = 1 << 20;

    private Transports() {}

    static Duration inflate(Environment environment) throws IOException {
        Instant start = Instant.now();
        long lines = 0;
        for (String log : environment.logs()) {
            try (InputStream in = new GZIPInputStream(Files.newInputStream(Path.of(log)), 1 << 16)) {
                lines += linesIn(in, bytes -> {});
            }
        }
        return checked(start, lines, environment);
    }

    /** Receives the lines, and makes them durable. */
    static Duration receive(Environment environment) throws IOException {
        Instant start = Instant.now();
        try (Socket socket = Rig.connect(environment.serveLogs());
                FileChannel file =
                        FileChannel.open(Path.of(environment.folder(), "received"), CREATE, WRITE, DELETE_ON_CLOSE)) {
            long lines = linesIn(socket.getInputStream(), file::write);
            file.force(false);
            return checked(start, lines, environment);
        }
    }

    static Duration consume(Environment environment) {
        try (KafkaConsumer<byte[], byte[]> consumer = new KafkaConsumer<>(
                Map.of("bootstrap.servers", environment.kafka().get(0)),
                new ByteArrayDeserializer(),
                new ByteArrayDeserializer())) {
            List<TopicPartition> partitions = consumer
                    .partitionsFor(environment.kafka().get(1))
                    .stream()
                    .map(partition -> new TopicPartition(partition.topic(), partition.partition()))
                    .toList();
            consumer.assign(partitions);
            consumer.seekToBeginning(partitions);
            Instant start = Instant.now();
            long lines = 0;
            while (lines < environment.lines()) {
                lines += consumer.poll(Duration.ofSeconds(1)).count();
            }
            return checked(start, lines, environment);
        }
    }

    private interface Sink {
        void take(ByteBuffer bytes) throws IOException;
    }

    private static long linesIn(InputStream in, Sink sink) throws IOException {
        byte[] bytes = new byte[BUFFER_BYTES];
        long lines = 0;
        for (int filled; (filled = in.readNBytes(bytes, 0, bytes.length)) > 0; ) {
            for (int end = Bytes.find(bytes, 0, filled, '\n');
                    end < filled;
                    end = Bytes.find(bytes, end + 1, filled, '\n')) {
                lines++;
            }
            sink.take(ByteBuffer.wrap(bytes, 0, filled));
        }
        return lines;
    }

    private static Duration checked(Instant start, long lines, Environment environment) {
        Preconditions.checkState(lines == environment.lines(), "it has got %s lines", lines);
        return Duration.between(start, Instant.now());
    }
}
