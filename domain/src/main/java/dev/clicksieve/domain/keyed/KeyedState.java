package dev.clicksieve.domain.keyed;

/**
 * What a keyed rule remembers of one key in one window. Most keys have one small value, on page {@link #FIRST}. A rule
 * whose state grows spreads it over further pages, so that a click reads and writes only a few.
 *
 * @param <V> a page's value; one that was never put has the rule's empty value
 */
public interface KeyedState<V> {
    long FIRST = 0;

    V get(long page);

    void put(long page, V value);
}
