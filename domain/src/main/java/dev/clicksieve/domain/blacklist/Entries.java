package dev.clicksieve.domain.blacklist;

import java.util.Optional;

/** Gathers the entries of one version of a list. */
public interface Entries {
    /** Takes an entry, or says why it is not one. */
    Optional<String> add(String entry);

    Matcher matcher();
}
