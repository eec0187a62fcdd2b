package dev.clicksieve.adapters.spark;

/** How exact lists and tables that come from files reach the clicks. All three give the same counts. */
public enum Strategy {
    /** Each executor holds them whole. By far the fastest. */
    BROADCAST,
    /** They are spread over the executors, and each batch's keys are joined with them by {@code leftOuterJoin}. */
    JOIN,
    /** The same, by a Spark SQL join. */
    SQL
}
