package dev.clicksieve.adapters.file;

import com.maxmind.db.CHMCache;
import com.maxmind.db.InvalidNetworkException;
import com.maxmind.db.MaxMindDbConstructor;
import com.maxmind.db.Reader;
import dev.clicksieve.application.port.ReferenceFile;
import dev.clicksieve.application.port.Refusal;
import dev.clicksieve.domain.table.Rows;
import dev.clicksieve.domain.text.FieldValues;
import dev.clicksieve.domain.text.Json;
import dev.clicksieve.domain.text.SafeText;
import dev.clicksieve.domain.web.IpAddress;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A MaxMind database in memory. Its bytes travel to the executors, each of which opens a reader of its own. */
final class MaxMindRows implements Rows {
    private final String name;
    private final byte[] database;
    private final List<String> columns;
    private transient volatile @Nullable Reader reader;

    /** Stands for a record whose values are not wanted. It is public for the reader's sake. */
    public static final class Unread {
        @MaxMindDbConstructor
        public Unread() {}
    }

    private MaxMindRows(String name, byte[] database, List<String> columns) {
        this.name = name;
        this.database = database;
        this.columns = columns;
    }

    /** Walks every network once, so that damage shows now and not in the middle of a batch. */
    static ReferenceFile.Database of(String name, byte[] database, List<String> columns) {
        MaxMindRows rows = new MaxMindRows(name, database, columns);
        long networks = 0;
        try {
            for (Iterator<?> all = rows.reader().networks(Unread.class); all.hasNext(); networks++) {
                all.next();
            }
        } catch (IOException | InvalidNetworkException | RuntimeException e) {
            throw rows.damaged(networks == 0 ? "" : " after its network number " + SafeText.number(networks), e);
        }
        return new ReferenceFile.Database(rows, networks);
    }

    @Override
    public List<String> columns() {
        return columns;
    }

    @Override
    public Optional<List<String>> row(String key) {
        return IpAddress.parse(key)
                .flatMap(this::recordOf)
                .map(record ->
                        columns.stream().map(path -> textAt(path, record)).toList());
    }

    private Optional<Map<?, ?>> recordOf(IpAddress address) {
        try {
            boolean mayBeThere = address.isIpv4() || reader().getMetadata().ipVersion() == 6;
            return Optional.ofNullable(
                    mayBeThere ? reader().get(InetAddress.getByAddress(address.toBytes()), Map.class) : null);
        } catch (IOException | RuntimeException e) {
            throw damaged(" at the record of " + address, e);
        }
    }

    private static String textAt(String path, Object record) {
        Object value = record;
        for (String step : path.split("\\.", -1)) {
            value = value instanceof Map<?, ?> members
                    ? members.get(step)
                    : value instanceof List<?> items
                                    && step.matches("\\d{1,4}")
                                    && Integer.parseInt(step) < items.size()
                            ? items.get(Integer.parseInt(step))
                            : null;
        }
        return value instanceof Map || value instanceof List
                ? Json.write(value)
                : FieldValues.normalize(Objects.toString(value, ""));
    }

    private Reader reader() throws IOException {
        Reader opened = reader;
        if (opened == null) {
            opened = new Reader(new ByteArrayInputStream(database), new CHMCache());
            reader = opened;
        }
        return opened;
    }

    private Refusal damaged(String place, Exception cause) {
        return new Refusal(name + " is not a MaxMind database, or is damaged" + place + "; download it again", cause);
    }
}
