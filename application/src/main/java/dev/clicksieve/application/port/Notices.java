package dev.clicksieve.application.port;

/** Logs events that an operator should know of, in one sentence each. Any thread of the driver may call it. */
@FunctionalInterface
public interface Notices {
    void tell(String sentence);
}
