package dev.clicksieve.adapters.file.follow;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.clicksieve.adapters.file.volume.RotatedNames;
import java.util.HashSet;
import java.util.Set;
import java.util.UUID;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/**
 * A log gets its identity from its first record and from the path that it is written to, so a store that has lost the mark
 * finds the same again. Generations that begin alike are numbered, unless their lines' times tell them apart: the numbers
 * shift once an earlier generation has gone.
 */
final class LogIdentities {
    private final Set<String> taken = new HashSet<>();

    void add(Log log) {
        taken.add(log.mark.identity());
    }

    void remove(Log log) {
        taken.remove(log.mark.identity());
    }

    String newFor(Log log, FileContext context) {
        String path = context.names().shown(RotatedNames.writtenPathOf(log.mark.home()));
        String content = path + "\n" + log.fileHead.orElseThrow().firstOfTheRecords() + "\n";
        IntFunction<String> numbered = number ->
                UUID.nameUUIDFromBytes((content + number).getBytes(UTF_8)).toString();
        if (context.pipeline().timing().isInLine()) {
            return numbered.apply(1);
        }
        return IntStream.iterate(1, number -> number + 1)
                .mapToObj(numbered)
                .filter(identity -> !taken.contains(identity))
                .findFirst()
                .orElseThrow();
    }
}
