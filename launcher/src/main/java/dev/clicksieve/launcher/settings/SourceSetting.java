package dev.clicksieve.launcher.settings;

import dev.clicksieve.adapters.file.FileLocations;
import dev.clicksieve.adapters.kafka.KafkaSource;
import dev.clicksieve.adapters.kafka.KafkaTopic;
import dev.clicksieve.adapters.socket.SocketSource;
import dev.clicksieve.application.port.Reading;
import dev.clicksieve.application.port.Source;
import java.net.InetSocketAddress;
import java.nio.file.Path;

/** Where a pipeline's lines come from. */
public sealed interface SourceSetting {
    Source open(FileLocations files, Path state, Reading reading);

    /** A file, a folder or a glob. */
    record OfFiles(String location) implements SourceSetting {
        @Override
        public Source open(FileLocations files, Path state, Reading reading) {
            return files.source(location, reading);
        }
    }

    /** TCP, with either side listening. */
    record OfSocket(InetSocketAddress address, boolean listens) implements SourceSetting {
        @Override
        public Source open(FileLocations files, Path state, Reading reading) {
            Path spool = state.resolve("spool");
            return listens
                    ? SocketSource.listening(address, spool, reading, SocketSource.Caps.USUAL)
                    : SocketSource.connecting(address, spool, reading, SocketSource.Caps.USUAL);
        }
    }

    /** One topic. */
    record OfKafka(KafkaTopic topic) implements SourceSetting {
        @Override
        public Source open(FileLocations files, Path state, Reading reading) {
            return new KafkaSource(topic, reading);
        }
    }
}
