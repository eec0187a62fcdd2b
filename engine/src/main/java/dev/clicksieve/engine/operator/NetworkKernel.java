package dev.clicksieve.engine.operator;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.clicksieve.domain.field.Derivation;
import dev.clicksieve.domain.web.IpAddress;
import dev.clicksieve.domain.web.UsualAddress;
import dev.clicksieve.engine.page.Page;
import dev.clicksieve.engine.page.Selection;
import dev.clicksieve.engine.vector.AddressVector;
import dev.clicksieve.engine.vector.TextVector;

/** Writes the network of each address, as {@link Derivation.Network} does. Addresses are too many for a dictionary. */
final class NetworkKernel extends TextVector {
    private static final int MOST_BYTES = UsualAddress.MOST_BYTES + "/128".length();

    private final AddressVector input;
    private final Derivation.Network network;
    private final byte[] ipv4Suffix;
    private final byte[] ipv6Suffix;

    NetworkKernel(Page page, AddressVector input, Derivation.Network network) {
        super(page);
        this.input = input;
        this.network = network;
        this.ipv4Suffix = network.suffixFor(true).getBytes(US_ASCII);
        this.ipv6Suffix = network.suffixFor(false).getBytes(US_ASCII);
    }

    @Override
    protected void compute(Selection rows) {
        input.load(rows);
        page.reserve(page.used + rows.size * MOST_BYTES);
        for (int nth = 0; nth < rows.size; nth++) {
            int row = rows.rows[nth];
            int start = page.used;
            if (input.isPresent[row]) {
                write(new IpAddress(input.highs[row], input.lows[row]));
            }
            set(row, start, page.used);
        }
    }

    private void write(IpAddress address) {
        IpAddress first = network.firstOf(address);
        page.used = UsualAddress.write(first.high(), first.low(), page.text, page.used);
        for (byte character : address.isIpv4() ? ipv4Suffix : ipv6Suffix) {
            page.text[page.used++] = character;
        }
    }
}
