package dev.clicksieve.engine.part;

import dev.clicksieve.application.evaluation.BatchTask;
import dev.clicksieve.application.join.HeldLine;
import dev.clicksieve.application.port.Output;
import dev.clicksieve.domain.click.Click;
import dev.clicksieve.domain.click.Fate;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Where the lines of one part go: to the job's output, and to the console. */
final class PartOutput implements AutoCloseable {
    final List<String> printed = new ArrayList<>();

    private final BatchTask task;
    private final Output.@Nullable Stage stage;

    PartOutput(BatchTask task, int part) {
        Output output = task.output();
        this.task = task;
        this.stage = output == null ? null : output.stage(task.batch(), part);
    }

    boolean isWanted() {
        return task.showsLines();
    }

    void startLog(HeldLine.Log log) {
        if (stage != null) {
            stage.startLog(log.identity());
        }
    }

    void write(Fate fate) {
        if (stage != null) {
            stage.write(fate);
        }
        if (task.prints() && fate instanceof Fate.Counted counted) {
            printed.add(printed(counted.click()));
        }
    }

    /** Returns the receipt. */
    String finish() {
        return stage == null ? "" : stage.finish();
    }

    @Override
    public void close() {
        if (stage != null) {
            stage.close();
        }
    }

    /** The line as it came, and then the fields that were derived or looked up. */
    private String printed(Click click) {
        StringBuilder line = new StringBuilder(click.line());
        click.fields().forEach((field, value) -> {
            if (!task.pipeline().fieldGraph().inputsOf(field).isEmpty()
                    || task.pipeline().addedFields().contains(field)) {
                line.append("  ").append(field).append('=').append(value);
            }
        });
        return line.toString();
    }
}
