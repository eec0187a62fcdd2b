package dev.clicksieve.adapters.sqlite;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.clicksieve.application.port.Changes;
import dev.clicksieve.application.port.Store;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;

/** All hashes are rows of one SQLite table. Other processes read the last commit, and never hold up the next. */
record SqliteStore(SqliteLink link) implements Store {
    @Override
    public List<List<byte[]>> get(List<Fields> wanted) {
        return link.read(
                () -> wanted.stream()
                        .map(fields -> Collections.nCopies(fields.names().size(), ABSENT))
                        .toList(),
                connection -> {
                    List<List<byte[]>> found = new ArrayList<>();
                    for (Fields fields : wanted) {
                        found.add(values(connection, fields));
                    }
                    return found;
                });
    }

    @Override
    public Map<String, String> entries(String hash) {
        Map<String, String> entries = new HashMap<>();
        scan(hash, (field, value) -> entries.put(new String(field, UTF_8), new String(value, UTF_8)));
        return entries;
    }

    @Override
    public void scan(String hash, BiConsumer<byte[], byte[]> visitor) {
        scanFor(hash, "", visitor);
    }

    @Override
    public void scanFor(String hash, String text, BiConsumer<byte[], byte[]> visitor) {
        link.read(() -> true, connection -> {
            try (PreparedStatement select = connection.prepareStatement(
                    "SELECT field, value FROM cells WHERE hash = ?1 AND (length(?2) = 0 OR instr(field, ?2))")) {
                select.setString(1, hash);
                select.setBytes(2, text.getBytes(UTF_8));
                for (ResultSet rows = select.executeQuery(); rows.next(); ) {
                    visitor.accept(rows.getBytes(1), rows.getBytes(2));
                }
            }
            return true;
        });
    }

    @Override
    public boolean has(String hash) {
        String sql = "SELECT 1 FROM cells WHERE hash = ? LIMIT 1";
        return link.read(() -> false, connection -> !run(connection, sql, hash).isEmpty());
    }

    @Override
    public List<Long> sizes(List<String> hashes) {
        return link.read(() -> Collections.nCopies(hashes.size(), 0L), connection -> {
            List<Long> sizes = new ArrayList<>();
            for (String hash : hashes) {
                List<String> count = run(connection, "SELECT count(*) FROM cells WHERE hash = ?", hash);
                sizes.add(Long.parseLong(count.get(0)));
            }
            return sizes;
        });
    }

    @Override
    public Set<String> hashes() {
        return link.read(Set::of, connection -> new HashSet<>(run(connection, "SELECT DISTINCT hash FROM cells")));
    }

    @Override
    public boolean apply(Changes changes) {
        return link.write(connection -> {
            for (Changes.Guard guard : changes.guards()) {
                if (!holds(connection, guard)) {
                    return false;
                }
            }
            for (String hash : changes.drops()) {
                run(connection, "DELETE FROM cells WHERE hash = ?", hash);
            }
            for (Map.Entry<String, String> names : changes.renames().entrySet()) {
                run(connection, "UPDATE cells SET hash = ? WHERE hash = ?", names.getValue(), names.getKey());
            }
            update(connection, "DELETE FROM cells WHERE hash = ? AND field = ?", 1, changes.removals());
            update(connection, "INSERT OR REPLACE INTO cells VALUES (?, ?, ?)", 2, changes.puts());
            return true;
        });
    }

    @Override
    public boolean canSwap() {
        return true;
    }

    @Override
    public void close() {
        link.close();
    }

    private static boolean holds(Connection connection, Changes.Guard guard) throws SQLException {
        Fields field = new Fields(guard.hash(), List.of(guard.field().getBytes(UTF_8)));
        byte[] value = values(connection, field).get(0);
        return new String(value, UTF_8).equals(guard.value());
    }

    private static List<byte[]> values(Connection connection, Fields fields) throws SQLException {
        List<byte[]> values = new ArrayList<>(fields.names().size());
        try (PreparedStatement select =
                connection.prepareStatement("SELECT value FROM cells WHERE hash = ? AND field = ?")) {
            select.setString(1, fields.hash());
            for (byte[] name : fields.names()) {
                select.setBytes(2, name);
                try (ResultSet row = select.executeQuery()) {
                    values.add(row.next() ? row.getBytes(1) : ABSENT);
                }
            }
        }
        return values;
    }

    /** Runs a statement once, and returns the first column of any rows that it gives. */
    private static List<String> run(Connection connection, String sql, String... arguments) throws SQLException {
        try (PreparedStatement statement = connection.prepareStatement(sql)) {
            for (int i = 0; i < arguments.length; i++) {
                statement.setString(1 + i, arguments[i]);
            }
            List<String> values = new ArrayList<>();
            if (statement.execute()) {
                for (ResultSet rows = statement.getResultSet(); rows.next(); ) {
                    values.add(rows.getString(1));
                }
            }
            return values;
        }
    }

    /**
     * Runs a statement as often as needed. Each run takes a hash's name, and then the next few of that hash's
     * arguments.
     */
    private static void update(Connection connection, String sql, int arity, Map<String, List<byte[]>> argumentsByHash)
            throws SQLException {
        try (PreparedStatement statement = connection.prepareStatement(sql)) {
            for (Map.Entry<String, List<byte[]>> hash : argumentsByHash.entrySet()) {
                statement.setString(1, hash.getKey());
                for (int i = 0; i < hash.getValue().size(); i++) {
                    statement.setBytes(2 + i % arity, hash.getValue().get(i));
                    if (i % arity == arity - 1) {
                        statement.executeUpdate();
                    }
                }
            }
        }
    }
}
