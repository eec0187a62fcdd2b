package dev.clicksieve.adapters.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.clicksieve.application.port.Outage;
import dev.clicksieve.application.query.Results;
import dev.clicksieve.application.query.Row;
import dev.clicksieve.application.query.Selection;
import dev.clicksieve.application.query.Statement;
import dev.clicksieve.application.query.Statements;
import dev.clicksieve.application.text.RowText;
import dev.clicksieve.application.text.SelectionText;
import dev.clicksieve.application.text.Spreadsheet;
import dev.clicksieve.application.text.StatementText;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.PrintWriter;
import java.net.URLEncoder;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;

/** Answers of any size. They go into a temporary file first, so that no failure passes for a short report. */
final class Downloads {
    private static final String CSV = "text/csv; charset=utf-8";

    private Downloads() {}

    static Reply ofRows(CountQuestions.Asked asked, Results results) throws IOException {
        return of(asked.count().name() + ".csv", CSV, out -> {
            Selection selection = asked.at(Instant.now());
            out.print(new RowText(selection.shown(asked.count()), selection.isTotal()).csvHeader() + "\n");
            results.visitRows(asked.count().name(), selection, row -> {
                out.print(RowText.csvLine(row) + "\n");
                return true;
            });
        });
    }

    static Reply ofSpreadsheet(CountQuestions.Asked asked, Results results, Instant now) throws IOException {
        Spreadsheet sheet = new Spreadsheet(asked.count(), asked.zone(), asked.at(now), now);
        Function<Row, String> lines = sheet.lines();
        return of(sheet.fileName(), CSV, out -> {
            out.print(sheet.header());
            results.visitRows(asked.count().name(), sheet.selection(), row -> {
                out.print(lines.apply(row));
                return true;
            });
        });
    }

    /** @param number is empty text for the list of the count's statements */
    static Reply ofStatement(String count, String number, Query query, Results results) throws IOException {
        Statements statements = results.statements(count);
        List<Statement> all = statements.list();
        if (all.isEmpty() && results.storedRules().count(count).isEmpty()) {
            throw new BadRequest(404, "there is no such count");
        } else if (number.isEmpty()) {
            query.allowing(List.of());
            return Reply.json(200, all.stream().map(StatementText::entryOf).toList());
        }
        Statement statement = all.stream()
                .filter(other -> String.valueOf(other.number()).equals(number))
                .findFirst()
                .orElseThrow(() -> new BadRequest(404, "there is no such statement"));
        query.allowing(List.of("total", "where", "format"));
        StatementText text = new StatementText(
                statements.linesOf(statement.number()),
                new SelectionText("", "", "", "", "", query.isSet("total"), "", query.all("where"))
                        .toSelection(statement.count(), statement.zone(), statement.closedAt())
                        .getOrElseThrow(error -> new BadRequest(error)));
        String name = count + "-statement-" + number;
        return switch (query.get("format")) {
            case "", "json" -> of(name + ".json", "application/json", text::json);
            case "csv" -> of(name + ".csv", CSV, text::csv);
            default -> throw new BadRequest("format is json or csv");
        };
    }

    private static Reply of(String name, String type, Consumer<PrintWriter> writer) throws IOException {
        FileChannel file = FileChannel.open(
                Files.createTempFile("clicksieve-download", ""),
                StandardOpenOption.READ,
                StandardOpenOption.WRITE,
                StandardOpenOption.DELETE_ON_CLOSE);
        try {
            PrintWriter out = new PrintWriter(new BufferedWriter(Channels.newWriter(file, UTF_8)));
            writer.accept(out);
            if (out.checkError()) {
                throw new Outage("the rows cannot be written to the temporary folder (java.io.tmpdir)");
            }
        } catch (RuntimeException e) {
            file.close();
            throw e;
        }
        Map<String, String> headers = Map.of(
                "Content-Type",
                type,
                "Content-Disposition",
                "attachment; filename*=UTF-8''" + URLEncoder.encode(name, UTF_8));
        return new Reply(200, headers, Channels.newInputStream(file.position(0)), file.size());
    }
}
