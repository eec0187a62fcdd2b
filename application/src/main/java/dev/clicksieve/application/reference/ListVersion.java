package dev.clicksieve.application.reference;

import dev.clicksieve.application.port.Notices;
import dev.clicksieve.application.port.ReferenceFile;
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
import org.jspecify.annotations.Nullable;

/** A version of a list file: one entry a line, and comments. */
final class ListVersion extends FileVersion {
    private final Blacklist list;

    ListVersion(Blacklist list, ReferenceFile file, String encoding, ReferenceFile.Stamp stamp) {
        super(file, encoding, stamp);
        this.list = list;
    }

    @Override
    public boolean isJoinable() {
        return list.match() == Match.EXACT;
    }

    @Override
    @Nullable
    Entry read(TextLines lines) {
        for (String line = lines.next(); line != null; line = lines.next()) {
            Optional<String> entry = list.match().entryIn(line);
            if (entry.isPresent()) {
                return new Entry(isJoinable() ? list.comparedAs(entry.get()) : entry.get(), List.of(), lines.number());
            }
        }
        return null;
    }

    @Override
    public Assembled assemble(Iterator<Entry> entries, Notices notices) {
        Entries gathered = list.newEntries();
        long size = 0;
        boolean doubted = false;
        for (; entries.hasNext(); size++) {
            Entry entry = entries.next();
            gathered.add(entry.key()).ifPresent(fault -> {
                throw new Refusal(file + ":" + entry.line() + ": " + fault);
            });
            Optional<String> doubt = doubted ? Optional.empty() : list.warningAbout(entry.key());
            doubt.ifPresent(words -> notices.tell(file + ":" + entry.line() + ": " + words));
            doubted |= doubt.isPresent();
        }
        return new Assembled(gathered.matcher(), size);
    }

    @Override
    public Reference asking(Function<Set<String>, List<Entry>> entriesOf) {
        return (Matcher) value -> entriesOf.apply(Set.of(list.comparedAs(value))).stream()
                .map(Entry::key)
                .findFirst();
    }

    @Override
    Reference searching() {
        return isJoinable()
                ? super.searching()
                : new ListSearch(list, visitor -> {
                    try (Cursor entries = open()) {
                        entries.forEachRemaining(entry -> {
                            list.errorIn(entry.key()).ifPresent(fault -> {
                                throw new Refusal(file + ":" + entry.line() + ": " + fault);
                            });
                            visitor.accept(entry.key());
                        });
                    }
                });
    }

    @Override
    Optional<String> emptiness() {
        try (TextLines lines = new TextLines(file, encoding)) {
            String line = lines.next();
            while (line != null && line.isBlank()) {
                line = lines.next();
            }
            return line == null
                    ? Optional.of(file + " is empty but had entries before; restore it, or empty it"
                            + " on purpose with a comment line such as '# none'")
                    : Optional.empty();
        }
    }
}
