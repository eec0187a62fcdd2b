package dev.clicksieve.storage.join;

import dev.clicksieve.domain.join.Pick;
import java.math.BigDecimal;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** What a drain makes of some logs under {@link RandomJoins}, worked out one line at a time with plain lists. */
final class JoinModel {
    /** For each line: its name, those of its partners, its rule, and its delay in the first join. */
    final List<String> results = new ArrayList<>();

    private final RandomJoins job;
    private final List<List<Visit>> partners = List.of(new ArrayList<>(), new ArrayList<>());
    private final List<Visit> waiting = new ArrayList<>();
    private final Map<String, Integer> passed = new HashMap<>();
    private int arrivals;

    /** A line on its way, with its partner in each join so far. */
    private static final class Visit {
        final RandomJoins.Line line;
        final Visit[] partners = new Visit[2];
        int join;
        int number;

        Visit(RandomJoins.Line line) {
            this.line = line;
        }
    }

    private static final Comparator<Visit> BY_TIME = Comparator.<Visit>comparingLong(visit -> visit.line.millis())
            .thenComparingInt(visit -> visit.join)
            .thenComparingInt(visit -> visit.number);

    /** The logs are in the order of their names. */
    JoinModel(RandomJoins job, Collection<List<RandomJoins.Line>> logs) {
        this.job = job;
        List<Deque<RandomJoins.Line>> unread =
                logs.stream().<Deque<RandomJoins.Line>>map(ArrayDeque::new).collect(Collectors.toList());
        for (unread.removeIf(Deque::isEmpty); !unread.isEmpty(); unread.removeIf(Deque::isEmpty)) {
            Deque<RandomJoins.Line> next = Collections.min(unread, Comparator.comparingLong(JoinModel::keyOf));
            settleBefore(keyOf(next));
            goOn(new Visit(next.remove()), false);
        }
        settleBefore(Long.MAX_VALUE);
    }

    private static long keyOf(Deque<RandomJoins.Line> log) {
        return log.stream().limit(2).mapToLong(RandomJoins.Line::millis).min().orElseThrow();
    }

    private void settleBefore(long time) {
        for (Optional<Visit> next = dueBefore(time); next.isPresent(); next = dueBefore(time)) {
            waiting.remove(next.get());
            next.get().partners[next.get().join] = partnerOf(next.get());
            goOn(next.get(), true);
        }
    }

    private Optional<Visit> dueBefore(long time) {
        return waiting.stream()
                .filter(visit -> visit.line.millis() + job.rule(visit.join).waitMillis() < time)
                .filter(visit -> waiting.stream()
                        .noneMatch(other -> other.join < visit.join && mayBecomeItsPartner(other, visit)))
                .min(BY_TIME);
    }

    private boolean mayBecomeItsPartner(Visit other, Visit visit) {
        return job.rule(1).to().contains(other.line.kind())
                && isInTime(visit, other)
                && (job.isByThePartnersUser || other.line.user().equals(visit.line.user()));
    }

    /** @param isDecided whether the line comes from a wait in its present join */
    private void goOn(Visit visit, boolean isDecided) {
        List<Visit> woken = new ArrayList<>();
        Optional<String> rule = isDecided ? leave(visit) : Optional.empty();
        while (rule.isEmpty() && visit.join < 2 && passes(visit, woken)) {
            rule = leave(visit);
        }
        if (rule.isPresent() || visit.join == 2) {
            conclude(
                    visit,
                    rule.orElseGet(() -> passed.merge(visit.line.user(), 1, Integer::sum) > job.quota ? "quota" : ""));
        }
        woken.stream().sorted(BY_TIME).toList().forEach(next -> goOn(next, true));
    }

    /** Brings a line to its next join, and returns false if it waits there. */
    private boolean passes(Visit visit, List<Visit> woken) {
        int join = visit.join;
        RandomJoins.Rule rule = job.rule(join);
        if (rule.to().contains(visit.line.kind()) && !keyAsPartner(visit, join).isEmpty()) {
            partners.get(join).add(visit);
            for (Visit other : List.copyOf(waiting)) {
                if (other.join == join && rule.pick() == Pick.FIRST_READ && fits(other, visit)) {
                    waiting.remove(other);
                    other.partners[join] = visit;
                    woken.add(other);
                }
            }
        }
        if (!rule.only().contains(visit.line.kind()) || keyOf(visit).isEmpty()) {
            return true;
        }
        visit.partners[join] = rule.pick() == Pick.FIRST_READ ? partnerOf(visit) : null;
        visit.number = arrivals++;
        return visit.partners[join] != null || !waiting.add(visit);
    }

    /** Takes a line past its present join, and returns the rule that stops it there. */
    private Optional<String> leave(Visit visit) {
        int join = visit.join++;
        Visit partner = visit.partners[join];
        if (partner == null
                && job.rule(join).isRequired()
                && job.rule(join).only().contains(visit.line.kind())) {
            return Optional.of(join == 0 ? "shown" : "touch");
        }
        long delay = partner == null ? -1 : visit.line.millis() - partner.line.millis();
        return Optional.of("too-fast").filter(unused -> join == 0 && delay >= 0 && delay <= 500);
    }

    private Visit partnerOf(Visit visit) {
        List<Visit> fitting = partners.get(visit.join).stream()
                .filter(partner -> fits(visit, partner))
                .collect(Collectors.toList());
        Pick pick = job.rule(visit.join).pick();
        if (pick != Pick.FIRST_READ) {
            fitting.sort(Comparator.comparingLong(partner -> partner.line.millis()));
        }
        return fitting.isEmpty() ? null : fitting.get(pick == Pick.LAST ? fitting.size() - 1 : 0);
    }

    private boolean fits(Visit visit, Visit partner) {
        return !partner.equals(visit)
                && keyOf(visit).equals(keyAsPartner(partner, visit.join))
                && isInTime(visit, partner);
    }

    private boolean isInTime(Visit visit, Visit partner) {
        RandomJoins.Rule rule = job.rule(visit.join);
        long delay = visit.line.millis() - partner.line.millis();
        return delay <= rule.withinMillis() && -delay <= (rule.pick() == Pick.FIRST_READ ? rule.waitMillis() : 0);
    }

    private static String keyOf(Visit visit) {
        return visit.join == 0 ? visit.line.imp() : visit.line.user();
    }

    private String keyAsPartner(Visit visit, int join) {
        if (join == 0) {
            return visit.line.imp();
        }
        return !job.isByThePartnersUser
                ? visit.line.user()
                : visit.partners[0] == null ? "" : visit.partners[0].line.user();
    }

    private void conclude(Visit visit, String rule) {
        Visit shown = visit.partners[0];
        Visit touch = visit.partners[1];
        String delay = shown == null
                ? "unknown"
                : BigDecimal.valueOf(visit.line.millis() - shown.line.millis(), 3)
                        .stripTrailingZeros()
                        .toPlainString();
        results.add(String.join(
                " ",
                visit.line.name(),
                nameOf(shown),
                nameOf(touch),
                nameOf(touch == null ? null : touch.partners[0]),
                rule,
                delay));
    }

    private static String nameOf(Visit visit) {
        return visit == null ? "unknown" : visit.line.name();
    }
}
