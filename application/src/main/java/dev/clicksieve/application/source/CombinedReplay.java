package dev.clicksieve.application.source;

import dev.clicksieve.application.port.Replay;
import dev.clicksieve.application.port.Slice;
import dev.clicksieve.application.port.Source;
import dev.clicksieve.domain.sieve.Input;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The replays of a pipeline's sources as one. */
final class CombinedReplay implements Replay {

    private record Member(Input input, SourceScope scope, Replay replay) {}

    private final List<Member> members = new ArrayList<>();

    void add(Input input, SourceScope scope, Replay replay) {
        members.add(new Member(input, scope, replay));
    }

    @Override
    public List<HeldLog> logsAt(Map<String, String> position) {
        return members.stream()
                .flatMap(member -> member.replay.logsAt(member.scope.marksIn(position)).stream()
                        .map(log -> new HeldLog(member.scope.qualify(log.id()), log.name(), log.heldFrom(), log.end())))
                .toList();
    }

    @Override
    public long cut(String log, long from, long until, Source.Budget budget, List<Slice> slices) {
        Member member = memberOf(log);
        int before = slices.size();
        long end = member.replay.cut(SourceScope.strip(log), from, until, budget, slices);
        slices.subList(before, slices.size())
                .replaceAll(slice -> new ScopedSlice(slice, member.input.name(), member.scope));
        return end;
    }

    @Override
    public Map.Entry<String, String> markAt(String log, long end) {
        Member member = memberOf(log);
        Map.Entry<String, String> mark = member.replay.markAt(SourceScope.strip(log), end);
        return Map.entry(member.scope.qualify(mark.getKey()), mark.getValue());
    }

    @Override
    public boolean hasRegained(Map<String, String> marks) {
        List<Member> concerned = members.stream()
                .filter(member -> marks.keySet().stream().anyMatch(member.scope::holds))
                .toList();
        return !marks.isEmpty()
                && marks.keySet().stream()
                        .allMatch(mark -> concerned.stream().anyMatch(member -> member.scope.holds(mark)))
                && concerned.stream().allMatch(member -> member.replay.hasRegained(member.scope.marksIn(marks)));
    }

    @Override
    public String sequenceOf(String log) {
        Member member = memberOf(log);
        return member.scope.qualify(member.replay.sequenceOf(SourceScope.strip(log)));
    }

    @Override
    public boolean wasEdited(String log) {
        return memberOf(log).replay.wasEdited(SourceScope.strip(log));
    }

    @Override
    public long bytesPerOffset(String log) {
        return memberOf(log).replay.bytesPerOffset(SourceScope.strip(log));
    }

    @Override
    public boolean keepsTimesOfArrival() {
        return members.stream()
                .allMatch(member -> member.input.timing().isInLine() || member.replay.keepsTimesOfArrival());
    }

    @Override
    public void close() {
        members.forEach(member -> member.replay.close());
    }

    private Member memberOf(String log) {
        return members.stream()
                .filter(member -> member.scope.holds(log))
                .findFirst()
                .orElseThrow();
    }
}
