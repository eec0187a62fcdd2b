package dev.clicksieve.application.reference;

import dev.clicksieve.application.evaluation.Containers;
import dev.clicksieve.application.port.Notices;
import dev.clicksieve.application.port.ReferenceFile;
import dev.clicksieve.application.port.ReferenceFile.Entry;
import dev.clicksieve.application.port.Refusal;
import dev.clicksieve.domain.blacklist.Blacklist;
import dev.clicksieve.domain.blacklist.Entries;
import dev.clicksieve.domain.blacklist.Match;
import dev.clicksieve.domain.blacklist.Matcher;
import dev.clicksieve.domain.reference.Reference;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** A version of a list file, which has one entry a line, and may have comments. */
final class ListVersion extends FileVersion {
    private final Blacklist list;
    private final String encoding;

    ListVersion(Blacklist list, ReferenceFile file, String encoding, ReferenceFile.Stamp stamp) {
        super(file, stamp);
        this.list = list;
        this.encoding = encoding;
    }

    @Override
    public boolean isJoinable() {
        return list.match() == Match.EXACT;
    }

    @Override
    Stream<Entry> read() {
        return file.lines(encoding)
                .flatMap(line -> list.match().entryIn(line.key()).stream()
                        .map(entry ->
                                new Entry(isJoinable() ? list.comparedAs(entry) : entry, List.of(), line.line())));
    }

    @Override
    public Content build(Iterator<Entry> entries, Containers containers, Notices notices) {
        Entries gathered = list.newEntries(containers.newSet());
        long size = 0;
        Optional<String> warning = Optional.empty();
        for (; entries.hasNext(); size++) {
            Entry entry = entries.next();
            refuse(entry, gathered.add(entry.key()));
            warning = warning.or(() -> list.doubtAbout(entry.key()).map(words -> at(entry) + words));
        }
        warning.ifPresent(notices::tell);
        return new Content(gathered.matcher(), size);
    }

    @Override
    public Reference backedBy(Function<Set<String>, List<Entry>> entriesOf) {
        return (Matcher) value -> entriesOf.apply(Set.of(list.comparedAs(value))).stream()
                .map(Entry::key)
                .findFirst();
    }

    @Override
    Reference searching() {
        return isJoinable()
                ? super.searching()
                : new ListSearch(list, visitor -> {
                    try (Stream<Entry> entries = entries()) {
                        entries.forEach(entry -> {
                            refuse(entry, list.faultOf(entry.key()));
                            visitor.accept(entry.key());
                        });
                    }
                });
    }

    @Override
    public void requireNotEmpty() {
        try (Stream<Entry> lines = file.lines(encoding)) {
            if (lines.allMatch(line -> line.key().isBlank())) {
                throw new Refusal(
                        file
                                + " is empty but had entries before; restore it, or empty it on purpose with a comment line such as '# none'");
            }
        }
    }

    private void refuse(Entry entry, Optional<String> error) {
        if (error.isPresent()) {
            throw new Refusal(at(entry) + error.get());
        }
    }

    private String at(Entry entry) {
        return file + ":" + entry.line() + ": ";
    }
}
