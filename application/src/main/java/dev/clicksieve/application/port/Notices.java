package dev.clicksieve.application.port;

/** Where events that an operator should know of are told, a sentence each. Called from any thread of the driver. */
@FunctionalInterface
public interface Notices {
    void tell(String sentence);
}
