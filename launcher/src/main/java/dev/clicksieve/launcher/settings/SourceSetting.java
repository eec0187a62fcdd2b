package dev.clicksieve.launcher.settings;

import static java.util.Objects.requireNonNullElse;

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
import dev.clicksieve.application.port.SourceProvider;
import dev.clicksieve.domain.sieve.Pipeline;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Where some of a pipeline's lines come from. */
public sealed interface SourceSetting extends SourceProvider {

    /** The logs of a file, a folder or a glob. */
    record OfFiles(FileLocations files, String location, boolean startsNow) implements SourceSetting {
        @Override
        public Source open(String scope, Reading reading) {
            return files.source(location, reading);
        }

        @Override
        public SourceIdentity identity(String scope, Pipeline pipeline) {
            return files.identityOf(location, pipeline);
        }

        @Override
        public Replay replay(String scope, Pipeline pipeline) {
            return files.replay(location, pipeline);
        }

        @Override
        public Optional<Source> lookInto(String scope, Reading reading) {
            return Optional.of(open(scope, reading));
        }
    }

    /**
     * HTTP, or TCP with either side listening.
     *
     * @param token that HTTP senders must give, or empty text
     * @param state the folder that holds the spool
     */
    record OfSocket(InetSocketAddress address, SocketSource.Transport transport, String token, Path state)
            implements SourceSetting {
        @Override
        public String toString() {
            return transport + " " + address;
        }

        @Override
        public Source open(String scope, Reading reading) {
            SocketSource.Caps caps = SocketSource.Caps.USUAL;
            return switch (transport) {
                case LISTEN -> SocketSource.listening(address, spoolOf(scope), reading, caps);
                case CONNECT -> SocketSource.connecting(address, spoolOf(scope), reading, caps);
                case HTTP -> SocketSource.serving(address, token, spoolOf(scope), reading, caps, HttpLimits.USUAL);
            };
        }

        @Override
        public SourceIdentity identity(String scope, Pipeline pipeline) {
            return SocketSource.identityOf(address, transport, spoolOf(scope));
        }

        @Override
        public Replay replay(String scope, Pipeline pipeline) {
            return SocketSource.replay(address, spoolOf(scope), pipeline);
        }

        @Override
        public Optional<Source> lookInto(String scope, Reading reading) {
            return SocketSource.lookInto(address, spoolOf(scope), reading.pipeline());
        }

        @Override
        public boolean hasSenders() {
            return true;
        }

        @Override
        public Map<String, String> writersByScope() {
            return Stream.of(requireNonNullElse(state.toFile().list(), new String[0]))
                    .filter(name -> name.matches("spool(-.+)?"))
                    .map(name -> name.replaceFirst("spool-?", ""))
                    .collect(Collectors.toMap(scope -> scope, scope -> SocketSource.writerOf(spoolOf(scope))));
        }

        private Path spoolOf(String scope) {
            return state.resolve(scope.isEmpty() ? "spool" : "spool-" + scope);
        }
    }

    /** One topic. */
    record OfKafka(KafkaTopic topic, boolean startsNow) implements SourceSetting {
        @Override
        public Source open(String scope, Reading reading) {
            return new KafkaSource(topic, reading);
        }

        @Override
        public SourceIdentity identity(String scope, Pipeline pipeline) {
            return topic.identity();
        }

        @Override
        public Replay replay(String scope, Pipeline pipeline) {
            return new KafkaReplay(topic, pipeline);
        }

        @Override
        public Optional<Source> lookInto(String scope, Reading reading) {
            return Optional.of(open(scope, reading));
        }
    }
}
