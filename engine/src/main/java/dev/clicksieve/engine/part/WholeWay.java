package dev.clicksieve.engine.part;

import dev.clicksieve.application.evaluation.Packed;
import dev.clicksieve.engine.count.PartTally;
import dev.clicksieve.engine.read.Feed;
import java.util.Optional;

/** Takes each page through the whole plan as it is read, with the limits' decisions known beforehand. */
final class WholeWay implements PartReader.Listener {
    private final Conclusion conclusion;
    private final Optional<FateWriter> fates;
    private final PartOutput output;
    private int slice = -1;

    WholeWay(PartReader reader, Verdicts verdicts, long maxCells, PartOutput output) {
        PartTally tally = new PartTally(reader.plan, reader.page, reader.operators, maxCells);
        this.conclusion = new Conclusion(reader.plan, reader.page, tally, reader.screening.observed, verdicts);
        this.output = output;
        this.fates =
                output.isWanted() ? Optional.of(new FateWriter(reader, verdicts, output::write)) : Optional.empty();
    }

    @Override
    public void startSlice(Feed feed, int firstRow) {
        slice++;
        feed.log().ifPresent(output::startLog);
    }

    @Override
    public void screened(Screened rows, int firstRow) {
        Conclusion.Taken taken = conclusion.add(rows, slice, firstRow);
        fates.ifPresent(writer -> writer.write(taken, firstRow));
    }

    @Override
    public boolean hasRoom() {
        return conclusion.tally.hasRoom();
    }

    @Override
    public boolean showsLines() {
        return fates.isPresent();
    }

    Packed finish() {
        return conclusion.tally.finish();
    }
}
