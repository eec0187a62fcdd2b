package dev.clicksieve.domain.recount;

/** Whether a recount lets a budget spend what it frees on the clicks that the budget had blocked. */
public enum Refill {
    /** It does, but for the windows in which an earlier recount has not. */
    AS_BEFORE,
    NEVER,
    ALWAYS
}
