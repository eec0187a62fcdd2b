package dev.clicksieve.application;

/**
 * What a run may do that it would otherwise refuse. Start with {@link #NONE}.
 *
 * @param takesOver whether it replaces a run that is alive
 * @param acceptsNewSource whether it goes on with stored counts that came from another source
 * @param skipsGaps whether it goes on past lost commits that cannot be read again, and past keys that have vanished
 * @param machine names the set of processes that this one can see, so that a run which was killed there is replaced
 *     without a wait; empty if that is not known
 */
public record RunOptions(boolean takesOver, boolean acceptsNewSource, boolean skipsGaps, String machine) {
    public static final RunOptions NONE = new RunOptions(false, false, false, "");

    public RunOptions on(String thisMachine) {
        return new RunOptions(takesOver, acceptsNewSource, skipsGaps, thisMachine);
    }

    public RunOptions takingOver() {
        return new RunOptions(true, acceptsNewSource, skipsGaps, machine);
    }

    public RunOptions acceptingNewSource() {
        return new RunOptions(takesOver, true, skipsGaps, machine);
    }

    public RunOptions skippingGaps() {
        return new RunOptions(takesOver, acceptsNewSource, true, machine);
    }
}
