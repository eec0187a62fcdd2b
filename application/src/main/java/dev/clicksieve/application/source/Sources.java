package dev.clicksieve.application.source;

import static java.util.Objects.requireNonNull;

import dev.clicksieve.application.Job;
import dev.clicksieve.application.commit.RunStore;
import dev.clicksieve.application.port.Failures;
import dev.clicksieve.application.port.Notices;
import dev.clicksieve.application.port.Outage;
import dev.clicksieve.application.port.Reading;
import dev.clicksieve.application.port.Refusal;
import dev.clicksieve.application.port.Replay;
import dev.clicksieve.application.port.Source;
import dev.clicksieve.application.port.SourceIdentity;
import dev.clicksieve.application.port.SourceProvider;
import dev.clicksieve.application.port.SourceStatus;
import dev.clicksieve.domain.Api;
import dev.clicksieve.domain.sieve.Input;
import dev.clicksieve.domain.sieve.Pipeline;
import java.io.IOException;
import java.time.Instant;
import java.time.InstantSource;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The sources of a pipeline, as one {@link Source} for a run or one {@link Replay} for a recount. */
@Api
public final class Sources {

    private final Pipeline pipeline;
    private final InstantSource clock;
    private final Map<String, String> position;
    private final ScopeAssignment scopes;

    /**
     * Looks in the job's store for what each source has read so far. It opens no source.
     *
     * @param byName one for each of the pipeline's inputs; the name of a pipeline's only source is empty
     */
    public Sources(Job job, Map<String, ? extends SourceProvider> byName) {
        this.pipeline = job.pipeline();
        this.clock = job.clock();
        Map<String, SourceProvider> providers = new LinkedHashMap<>();
        pipeline.inputs()
                .forEach(input -> providers.put(input.name(), requireNonNull(byName.get(input.name()), input.name())));
        try (RunStore state = RunStore.open(job)) {
            this.position = state.position();
            this.scopes = new ScopeAssignment(job, providers, state);
        }
    }

    public SourceIdentity identity() {
        return scopes.hasOnlyOne() ? scopes.providerOf("").identity("", pipeline) : new CheckedIdentity(scopes.text());
    }

    /** Of several sources, one that cannot be reached does not keep the others from being read. */
    public Source open(Reading reading) {
        if (scopes.hasOnlyOne()) {
            return open("", reading);
        }
        List<SourceWorker> workers = pipeline.inputs().stream()
                .map(input -> new SourceWorker(
                        input,
                        scopes.scopeOf(input.name()),
                        reading.drains(),
                        () -> openAmongOthers(input.name(), reading)))
                .toList();
        return new CombinedSource(identity(), scopes.overlap(), workers);
    }

    public Replay replay() {
        CombinedReplay all = new CombinedReplay();
        try {
            for (Pipeline one : pipeline.perInput()) {
                SourceScope scope = scopes.scopeOf(one.input().name());
                all.add(
                        one.input(),
                        scope,
                        scopes.providerOf(one.input().name()).replay(scope.name(), one));
            }
            return all;
        } catch (RuntimeException e) {
            all.close();
            throw e;
        }
    }

    /**
     * Says in words, by the source's name, why a source may hold unread lines from before this time. The text is empty
     * for one that is known to hold none, and a source of which that cannot be known is left out.
     */
    public Map<String, String> unreadBefore(Instant end) {
        Map<String, String> causes = new LinkedHashMap<>();
        pipeline.inputs().stream()
                .map(Input::name)
                .forEach(name -> unreadBefore(end, name)
                        .filter(cause ->
                                !cause.isEmpty() || !scopes.providerOf(name).hasSenders())
                        .ifPresent(cause -> causes.put(name, cause)));
        return causes;
    }

    private Optional<String> unreadBefore(Instant end, String name) {
        SourceScope scope = scopes.scopeOf(name);
        SourceProvider provider = scopes.providerOf(name);
        Reading reading = new Reading(pipeline.forInput(name), true, false, sentence -> {});
        try {
            return provider.lookInto(scope.name(), reading).map(opened -> {
                try (Source source = started(opened, name, reading.notices())) {
                    source.resume(scope.marksIn(position));
                    return new UnreadLines(reading.pipeline(), end, clock.instant()).causeIn(source);
                }
            });
        } catch (Outage | Refusal e) {
            return Optional.of("the source cannot be read (" + Failures.messageOf(e) + ")");
        }
    }

    /** A folder or port that a source has used before may come back, but that of a new source is likely a mistake. */
    private Source openAmongOthers(String name, Reading reading) {
        try {
            return open(name, reading);
        } catch (Refusal e) {
            throw e.getCause() instanceof IOException && scopes.isKnown(name)
                    ? new Outage(Failures.messageOf(e), e.getCause())
                    : e;
        }
    }

    private Source open(String name, Reading reading) {
        Notices notices = sentence -> reading.notices().tell(SourceStatus.about(name, sentence));
        Reading own = new Reading(pipeline.forInput(name), reading.drains(), reading.skipsGaps(), notices);
        return started(scopes.providerOf(name).open(scopes.scopeOf(name).name(), own), name, notices);
    }

    private Source started(Source source, String name, Notices notices) {
        try {
            return StartedSource.of(
                    source,
                    scopes.providerOf(name).startsNow(),
                    scopes.scopeOf(name).marksIn(position),
                    clock.instant(),
                    notices);
        } catch (RuntimeException e) {
            source.close();
            throw e;
        }
    }

    /** The identity of sources that {@link ScopeAssignment} has compared with the stored ones already. */
    private record CheckedIdentity(String name) implements SourceIdentity {
        @Override
        public boolean continues(String storedName, Map<String, String> position) {
            return true;
        }
    }
}
