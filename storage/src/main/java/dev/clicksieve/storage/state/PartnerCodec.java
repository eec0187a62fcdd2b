package dev.clicksieve.storage.state;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.clicksieve.application.port.Store;
import dev.clicksieve.domain.join.Join;
import dev.clicksieve.domain.join.Partner;
import dev.clicksieve.domain.join.PartnerPage;
import dev.clicksieve.domain.join.Sought;
import dev.clicksieve.storage.hashes.Values;
import dev.clicksieve.storage.hashes.VarInts;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How a page of partners is written. Times are counted from the start of the window.
 *
 * <p>Most keys have one partner and nothing else. That is twice its time in a fixed number of bytes, then its number, and
 * then its fields. Any other page has an odd byte of flags, then what was sought, and then its partners. Each of those is
 * its time or -1 for none, its number, its line and its fields.
 */
record PartnerCodec(long windowMillis, int timeBytes) implements ValueCodec<PartnerPage> {
    private static final int IS_GENERAL = 1;
    private static final int IS_BRANCH = 2;
    private static final int IS_SOUGHT = 4;
    private static final int MOST_BYTES_OF_A_CHAR = 3;

    static PartnerCodec of(Join join, long window) {
        return new PartnerCodec(window * 1000, LittleEndian.lengthOf(2 * 1000 * join.windowSeconds()));
    }

    @Override
    public byte[] write(PartnerPage page) {
        Partner only = page.partners().length == 1 && page.sought() == null ? page.partners()[0] : null;
        return only != null && only.line() == Partner.NO_LINE ? writeAlone(only) : writeAll(page);
    }

    @Override
    public PartnerPage read(byte[] stored) {
        ByteBuffer in = ByteBuffer.wrap(stored);
        if ((stored[0] & IS_GENERAL) != 0) {
            return readAll(in);
        }
        long millis = windowMillis + LittleEndian.read(stored, 0, timeBytes) / 2;
        long number = VarInts.read(in.position(timeBytes));
        String fields = in.hasRemaining() ? new String(stored, in.position(), in.remaining(), UTF_8) : "";
        return new PartnerPage(new Partner[] {new Partner(millis, number, Partner.NO_LINE, fields)}, false, null);
    }

    private byte[] writeAlone(Partner partner) {
        byte[] fields = partner.fields().isEmpty() ? Store.ABSENT : Values.of(partner.fields());
        byte[] stored = new byte[timeBytes + VarInts.lengthOf(partner.number()) + fields.length];
        LittleEndian.write(2 * (partner.millis() - windowMillis), stored, 0, timeBytes);
        ByteBuffer out = ByteBuffer.wrap(stored).position(timeBytes);
        VarInts.write(out, partner.number());
        out.put(fields);
        return stored;
    }

    private byte[] writeAll(PartnerPage page) {
        int most = 1 + 3 * VarInts.MOST_BYTES;
        for (Partner partner : page.partners()) {
            most += 4 * VarInts.MOST_BYTES
                    + (partner == null
                            ? 0
                            : MOST_BYTES_OF_A_CHAR * partner.fields().length());
        }
        Sought sought = page.sought();
        ByteBuffer out = ByteBuffer.allocate(most)
                .put((byte) (IS_GENERAL | (page.isBranch() ? IS_BRANCH : 0) | (sought == null ? 0 : IS_SOUGHT)));
        if (sought != null) {
            VarInts.write(out, sought.earliest() - windowMillis);
            VarInts.write(out, sought.latest() - sought.earliest());
            VarInts.write(out, sought.readAt() - sought.latest());
        }
        for (Partner partner : page.partners()) {
            VarInts.write(out, partner == null ? -1 : partner.millis() - windowMillis);
            if (partner != null) {
                byte[] fields = Values.of(partner.fields());
                VarInts.write(out, partner.number());
                VarInts.write(out, partner.line());
                VarInts.write(out, fields.length);
                out.put(fields);
            }
        }
        return Arrays.copyOf(out.array(), out.position());
    }

    private PartnerPage readAll(ByteBuffer in) {
        int flags = in.get();
        Sought sought = null;
        if ((flags & IS_SOUGHT) != 0) {
            long earliest = windowMillis + VarInts.read(in);
            long latest = earliest + VarInts.read(in);
            sought = new Sought(earliest, latest, latest + VarInts.read(in));
        }
        List<@Nullable Partner> partners = new ArrayList<>();
        while (in.hasRemaining()) {
            long time = VarInts.read(in);
            partners.add(
                    time < 0
                            ? null
                            : new Partner(
                                    windowMillis + time,
                                    VarInts.read(in),
                                    VarInts.read(in),
                                    Values.text(VarInts.readBytes(in))));
        }
        return new PartnerPage(partners.toArray(new Partner[0]), (flags & IS_BRANCH) != 0, sought);
    }
}
