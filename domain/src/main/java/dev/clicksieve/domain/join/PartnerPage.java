package dev.clicksieve.domain.join;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A page of a {@link PartnerTree}. Nobody changes the array.
 *
 * @param partners those of a leaf; a branch has the best of each of its spans, or null for a span that has none
 * @param sought only the first page has it
 */
@SuppressWarnings("ArrayRecordComponent") // Pages are never compared.
public record PartnerPage(
        @Nullable Partner[] partners,
        boolean isBranch,
        @Nullable Sought sought) {
    public static final PartnerPage EMPTY = new PartnerPage(new Partner[0], false, null);

    PartnerPage with(int index, Partner partner) {
        @Nullable Partner[] changed = Arrays.copyOf(partners, Math.max(partners.length, index + 1));
        changed[index] = partner;
        return new PartnerPage(changed, isBranch, sought);
    }

    List<Partner> all() {
        return Arrays.stream(partners).filter(Objects::nonNull).toList();
    }
}
