package dev.clicksieve.launcher.settings;

import java.util.List;

/** What is wrong with a command line or a pipeline file, all of it at once. */
public final class UsageErrors extends RuntimeException {
    private final List<String> sentences;

    public UsageErrors(List<String> sentences) {
        super(String.join("\n", sentences));
        this.sentences = sentences;
    }

    public UsageErrors(String sentence) {
        this(List.of("clicksieve: " + sentence));
    }

    public List<String> sentences() {
        return sentences;
    }
}
