package dev.clicksieve.engine;

import dev.clicksieve.domain.web.IpAddress;
import dev.clicksieve.domain.web.ProxyChain;
import java.util.List;

/** Finds the client where the addresses that decide it are plain IPv4, and leaves every other chain to the plain function. */
record FastClientIp(List<Column> inputs, ProxyChain proxies, ComputedColumn.Filler otherwise)
        implements ComputedColumn.Filler {
    @Override
    public void fill(int row, ComputedColumn out) {
        out.put(row, "");
        for (int i = inputs.size() - 1; i >= 0; i--) {
            Column input = inputs.get(i);
            for (int end = input.ends[row], start; end > input.starts[row]; end = start - 1) {
                start = end;
                while (start > input.starts[row] && input.text[start - 1] != ',') {
                    start--;
                }
                int from = Bytes.trimStart(input.text, start, end);
                if (end == from + 1 && input.text[from] == '-') {
                    continue;
                }
                long bits = Ipv4.parse(input.text, from, end);
                if (bits < 0) {
                    otherwise.fill(row, out);
                    return;
                }
                out.put(row, input.text, from, end);
                if (!proxies.trusts(IpAddress.ofIpv4((int) bits))) {
                    return;
                }
            }
        }
    }
}
