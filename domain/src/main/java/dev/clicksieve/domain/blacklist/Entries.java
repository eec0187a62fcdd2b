package dev.clicksieve.domain.blacklist;

import java.util.Optional;

/** Gathers the entries of one version of a list. */
public interface Entries {
    /** Adds an entry, or says why the text cannot be one. */
    Optional<String> add(String entry);

    /** Ends the gathering. No entry may be added afterwards. */
    Matcher matcher();
}
