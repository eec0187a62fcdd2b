package dev.clicksieve.adapters.file.output;

import java.util.Arrays;
import java.util.function.Function;

/** Knows something of each name in a record. Nearly every record has the names of the one before, in the same order. */
final class NameCache<T> {
    private final Function<String, T> function;
    private String[] names = {};
    private Object[] answers = {};
    private int position;

    NameCache(Function<String, T> function) {
        this.function = function;
    }

    @SuppressWarnings("unchecked") // Only the function's answers are stored.
    T next(String name) {
        if (position == names.length) {
            names = Arrays.copyOf(names, 2 * position + 1);
            answers = Arrays.copyOf(answers, names.length);
        }
        if (!name.equals(names[position])) {
            names[position] = name;
            answers[position] = function.apply(name);
        }
        return (T) answers[position++];
    }

    boolean isAtStart() {
        return position == 0;
    }

    void endRecord() {
        position = 0;
    }
}
