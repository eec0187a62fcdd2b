package dev.clicksieve.domain.time;

import dev.clicksieve.domain.Api;
import java.io.Serializable;
import java.time.ZoneId;
import java.util.Optional;

/** Whose clocks the windows of a count or limit follow. */
@Api
public sealed interface WindowZone extends Serializable {
    WindowZone OF_THE_PIPELINE = new OfThePipeline();

    /** The field that holds each click's zone, if the zone is not the same for all. */
    Optional<String> field();

    record OfThePipeline() implements WindowZone {
        @Override
        public Optional<String> field() {
            return Optional.empty();
        }
    }

    record Fixed(ZoneId id) implements WindowZone {
        @Override
        public Optional<String> field() {
            return Optional.empty();
        }
    }

    /** Each click's own zone. A value that names none stands for the pipeline's zone. */
    record OfField(String name) implements WindowZone {
        @Override
        public Optional<String> field() {
            return Optional.of(name);
        }
    }
}
