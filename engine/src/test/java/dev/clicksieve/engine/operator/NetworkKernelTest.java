package dev.clicksieve.engine.operator;

import static org.assertj.core.api.Assertions.assertThat;

import dev.clicksieve.domain.field.Derivation;
import dev.clicksieve.domain.web.IpAddress;
import dev.clicksieve.engine.page.Page;
import dev.clicksieve.engine.vector.AddressVector;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class NetworkKernelTest {
    @Property(seed = "31", tries = 200)
    void itWritesWhatThePlainFunctionDoes(@ForAll long seed) {
        Random random = new Random(seed);
        Derivation.Network network = new Derivation.Network(random.nextInt(33), random.nextInt(129));
        Page page = new Page();
        page.clear(50);
        AddressVector addresses = new AddressVector(page);
        List<String> texts = new ArrayList<>();
        for (int row = 0; row < page.size(); row++) {
            // Few bits are set in some, so that there are runs of zero groups.
            IpAddress address = random.nextBoolean()
                    ? IpAddress.ofIpv4(random.nextInt())
                    : new IpAddress(random.nextLong() << random.nextInt(64), random.nextLong() >>> random.nextInt(64));
            addresses.highs[row] = address.high();
            addresses.lows[row] = address.low();
            addresses.isPresent[row] = random.nextInt(10) > 0;
            texts.add(addresses.isPresent[row] ? address.toString() : "-");
        }

        NetworkKernel kernel = new NetworkKernel(page, addresses, network);
        kernel.load(page.everyRow());

        assertThat(IntStream.range(0, page.size()).mapToObj(kernel::string))
                .isEqualTo(texts.stream().map(network.compile()).toList());
    }
}
