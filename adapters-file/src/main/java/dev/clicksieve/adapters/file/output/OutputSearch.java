package dev.clicksieve.adapters.file.output;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.clicksieve.adapters.file.volume.Content;
import dev.clicksieve.adapters.file.volume.Volume;
import dev.clicksieve.application.lines.WrittenLine;
import dev.clicksieve.application.lines.WrittenLines;
import dev.clicksieve.application.port.Failures;
import dev.clicksieve.application.port.Outage;
import dev.clicksieve.application.port.Refusal;
import dev.clicksieve.domain.click.Fields;
import dev.clicksieve.domain.count.Outcome;
import dev.clicksieve.domain.text.Json;
import dev.clicksieve.domain.time.TimeSpan;
import java.io.BufferedReader;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.file.NoSuchFileException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Reads the lines of an output folder back, a file to each core. It works beside a run that writes there. */
public record OutputSearch(Volume volume, String path) implements WrittenLines {
    private static final String JSON_START = "{\"" + RecordWriter.TIME + "\":\"";

    private record File(String path, FileFormat format, boolean isPending) {}

    /** Pending lines come first, so those that a roll takes away meanwhile are found among the published ones. */
    @Override
    public long visit(
            Outcome outcome, TimeSpan times, Map<String, Predicate<String>> hints, Consumer<WrittenLine> visitor) {
        String kind = outcome == Outcome.COUNTED ? OutputFolder.CLICKS : OutputFolder.BLOCKED;
        AtomicLong untimed = new AtomicLong();
        Consumer<Map<String, String>> records = record -> {
            if (record.containsKey(RecordWriter.TIME)) {
                visitor.accept(lineOf(record, outcome));
            } else {
                untimed.incrementAndGet();
            }
        };
        try {
            if (volume.stat(path).filter(Volume.Entry::isFolder).isEmpty()) {
                throw new Refusal("there is no folder " + path);
            }
            OutputFolder folder = new OutputFolder(volume, path, FileFormat.JSON);
            var unused = folder.isOf("");
            pending(folder, kind).parallelStream().forEach(file -> read(file, times, hints, records));
            published(kind).parallelStream().forEach(file -> read(file, times, hints, records));
        } catch (IOException e) {
            throw new Refusal("cannot read " + path + ": " + Volume.causeOf(e), e);
        }
        return untimed.get();
    }

    private static List<File> pending(OutputFolder folder, String kind) throws IOException {
        List<File> files = new ArrayList<>();
        for (String commit : folder.pendingCommits()) {
            folder.read(commit + "/" + OutputFolder.MANIFEST)
                    .map(json -> Json.read(json, Manifest.class))
                    .ifPresent(manifest -> manifest.files().stream()
                            .filter(file -> file.kind().equals(kind))
                            .forEach(file -> files.add(new File(
                                    commit + "/" + file.name(), FileFormat.valueOf(manifest.format()), true))));
        }
        return files;
    }

    private List<File> published(String kind) throws IOException {
        return volume.list(path + "/" + kind).stream()
                .flatMap(entry -> Stream.of(FileFormat.values())
                        .filter(format -> entry.name().matches("\\d.*\\." + format.extension))
                        .map(format -> new File(entry.path(), format, false)))
                .toList();
    }

    private void read(
            File file, TimeSpan times, Map<String, Predicate<String>> hints, Consumer<Map<String, String>> records) {
        try (Content content = volume.open(file.path)) {
            if (file.format == FileFormat.JSON) {
                readJson(content, times, records);
            } else {
                long size = volume.stat(file.path)
                        .orElseThrow(() -> new NoSuchFileException(file.path))
                        .size();
                new ParquetSearch(times, hints, records).read(content, size);
            }
        } catch (NoSuchFileException | FileNotFoundException e) {
            if (!file.isPending) {
                throw new Refusal(file.path + " went away while it was being read; try again", e);
            }
        } catch (Refusal | Outage e) {
            throw e;
        } catch (IOException | RuntimeException e) {
            throw new Refusal("cannot read " + file.path + " as output: " + Failures.messageOf(e), e);
        }
    }

    /** A line starts with its time, so one of another time need not be parsed. */
    private static void readJson(Content content, TimeSpan times, Consumer<Map<String, String>> records)
            throws IOException {
        BufferedReader lines = new BufferedReader(new InputStreamReader(content.stream(), UTF_8), 1 << 16);
        String lastSecond = "none";
        boolean isWanted = true;
        for (String line = lines.readLine(); line != null; line = lines.readLine()) {
            if (!line.startsWith(lastSecond) && line.startsWith(JSON_START)) {
                lastSecond = line.substring(0, line.indexOf('.'));
                isWanted = times.contains(LocalDateTime.parse(lastSecond.substring(JSON_START.length()))
                        .toEpochSecond(ZoneOffset.UTC));
            }
            if (isWanted || !line.startsWith(JSON_START)) {
                Map<String, String> record = new LinkedHashMap<>();
                Json.readTree(line).forEach((name, value) -> record.put(name, String.valueOf(value)));
                record.computeIfPresent(
                        RecordWriter.TIME,
                        (name, time) -> String.valueOf(Instant.parse(time).toEpochMilli()));
                records.accept(record);
            }
        }
    }

    /** @param record has its time in epoch milliseconds */
    private static WrittenLine lineOf(Map<String, String> record, Outcome outcome) {
        long millis = Long.parseLong(requireNonNull(record.remove(RecordWriter.TIME)));
        String id = Objects.toString(record.remove(RecordWriter.ID), "");
        String rule = "";
        Map<String, String> source = new LinkedHashMap<>();
        if (outcome == Outcome.BLOCKED) {
            rule = Objects.toString(record.remove("rule"), Fields.UNKNOWN);
            WrittenLine.SOURCE_COLUMNS.forEach(name -> source.put(name, Objects.toString(record.remove(name), "")));
        }
        Optional.ofNullable(record.remove(RecordWriter.OTHER))
                .map(Json::readObject)
                .ifPresent(record::putAll);
        return new WrittenLine(millis, id, rule, record, source);
    }
}
