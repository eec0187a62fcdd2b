package dev.clicksieve.domain.expectation;

import dev.clicksieve.domain.blacklist.Blacklist;
import dev.clicksieve.domain.click.Fields;
import dev.clicksieve.domain.text.SafeText;
import dev.clicksieve.domain.web.IpAddress;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;

/** The field of a list with {@code match: ip} holds an address in some line. */
record ListSeesAddresses(Blacklist list) implements Expectation {
    @Override
    public String id() {
        return "addresses " + List.of(list.name(), list.field());
    }

    @Override
    public List<String> fields() {
        return List.of(list.field());
    }

    @Override
    public Finding test(Fields line, Supplier<String> text) {
        String value = line.get(list.field());
        return value.isEmpty()
                ? Finding.NOT_APPLICABLE
                : Finding.of(IpAddress.parse(value).isPresent());
    }

    @Override
    public String sample(Fields line, Supplier<String> text) {
        return SafeText.quoted(line.get(list.field()));
    }

    @Override
    public String notice(Evidence evidence, Function<String, List<String>> keysOf) {
        List<String> entries =
                keysOf.apply(list.referenceKey()).stream().map(SafeText::quoted).toList();
        return "list " + list.name() + " has seen no IP address in " + evidence.lines() + ", with values of "
                + list.field() + " " + evidence.examples()
                + (entries.isEmpty() ? "" : ", while its entries are like " + String.join(", ", entries))
                + "; name a field that holds one address, or derive it with take: client-ip";
    }
}
