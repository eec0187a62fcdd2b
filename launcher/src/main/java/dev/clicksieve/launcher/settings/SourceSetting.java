package dev.clicksieve.launcher.settings;

import dev.clicksieve.adapters.file.FileLocations;
import dev.clicksieve.adapters.kafka.KafkaReplay;
import dev.clicksieve.adapters.kafka.KafkaSource;
import dev.clicksieve.adapters.kafka.KafkaTopic;
import dev.clicksieve.adapters.socket.HttpLimits;
import dev.clicksieve.adapters.socket.SocketSource;
import dev.clicksieve.application.port.Reading;
import dev.clicksieve.application.port.Replay;
import dev.clicksieve.application.port.Source;
import dev.clicksieve.application.port.SourceIdentity;
import dev.clicksieve.domain.sieve.Pipeline;
import java.net.InetSocketAddress;
import java.nio.file.Path;

/** Where a pipeline's lines come from. */
public sealed interface SourceSetting {
    Source open(FileLocations files, Path state, Reading reading);

    /** The identity that the source would have, found without taking its port or its spool. */
    SourceIdentity identity(FileLocations files, Path state, Pipeline pipeline);

    /** Opens the source for a recount, which takes neither its port nor its spool. */
    Replay replay(FileLocations files, Path state, Pipeline pipeline);

    /** A file, a folder or a glob. */
    record OfFiles(String location) implements SourceSetting {
        @Override
        public Source open(FileLocations files, Path state, Reading reading) {
            return files.source(location, reading);
        }

        @Override
        public SourceIdentity identity(FileLocations files, Path state, Pipeline pipeline) {
            return files.identityOf(location, pipeline);
        }

        @Override
        public Replay replay(FileLocations files, Path state, Pipeline pipeline) {
            return files.replay(location, pipeline);
        }
    }

    /**
     * HTTP, or TCP with either side listening.
     *
     * @param token that HTTP senders must give, or empty text
     */
    record OfSocket(InetSocketAddress address, SocketSource.Transport transport, String token)
            implements SourceSetting {
        @Override
        public String toString() {
            return transport + " " + address;
        }

        @Override
        public Source open(FileLocations files, Path state, Reading reading) {
            SocketSource.Caps caps = SocketSource.Caps.USUAL;
            return switch (transport) {
                case LISTEN -> SocketSource.listening(address, spoolIn(state), reading, caps);
                case CONNECT -> SocketSource.connecting(address, spoolIn(state), reading, caps);
                case HTTP -> SocketSource.serving(address, token, spoolIn(state), reading, caps, HttpLimits.USUAL);
            };
        }

        @Override
        public SourceIdentity identity(FileLocations files, Path state, Pipeline pipeline) {
            return SocketSource.identityOf(address, transport, spoolIn(state));
        }

        @Override
        public Replay replay(FileLocations files, Path state, Pipeline pipeline) {
            return SocketSource.replay(address, spoolIn(state), pipeline);
        }

        private static Path spoolIn(Path state) {
            return state.resolve("spool");
        }
    }

    /** One topic. */
    record OfKafka(KafkaTopic topic) implements SourceSetting {
        @Override
        public Source open(FileLocations files, Path state, Reading reading) {
            return new KafkaSource(topic, reading);
        }

        @Override
        public SourceIdentity identity(FileLocations files, Path state, Pipeline pipeline) {
            return topic.identity();
        }

        @Override
        public Replay replay(FileLocations files, Path state, Pipeline pipeline) {
            return new KafkaReplay(topic, pipeline);
        }
    }
}
