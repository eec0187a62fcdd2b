package dev.clicksieve.adapters.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.clicksieve.application.port.Outage;
import dev.clicksieve.application.query.Results;
import dev.clicksieve.application.text.RowText;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.PrintWriter;
import java.net.URLEncoder;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import java.time.Instant;
import java.util.Map;

/** A count's chosen rows as CSV. They go into a temporary file first, so that no failure passes for a short report. */
final class CsvDownload {
    private CsvDownload() {}

    static Reply of(CountQuestions.Asked asked, Results results) throws IOException {
        FileChannel file = FileChannel.open(
                Files.createTempFile("clicksieve-download", ""),
                StandardOpenOption.READ,
                StandardOpenOption.WRITE,
                StandardOpenOption.DELETE_ON_CLOSE);
        try {
            PrintWriter out = new PrintWriter(new BufferedWriter(Channels.newWriter(file, UTF_8)));
            out.print(new RowText(asked.count(), asked.text().total()).csvHeader() + "\n");
            results.visitRows(asked.count().name(), asked.at(Instant.now()), row -> {
                out.print(RowText.csvLine(row) + "\n");
                return true;
            });
            if (out.checkError()) {
                throw new Outage("the rows cannot be written to the temporary folder (java.io.tmpdir)");
            }
        } catch (RuntimeException e) {
            file.close();
            throw e;
        }
        String name = URLEncoder.encode(asked.count().name(), UTF_8) + ".csv";
        Map<String, String> headers = Map.of(
                "Content-Type",
                "text/csv; charset=utf-8",
                "Content-Disposition",
                "attachment; filename*=UTF-8''" + name);
        return new Reply(200, headers, Channels.newInputStream(file.position(0)), file.size());
    }
}
