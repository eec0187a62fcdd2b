package dev.clicksieve.adapters.spark;

import dev.clicksieve.application.Job;
import dev.clicksieve.application.port.Refusal;
import dev.clicksieve.domain.reference.Origin;
import dev.clicksieve.domain.sieve.Pipeline;
import io.vavr.control.Try;
import java.io.IOException;
import java.io.ObjectOutputStream;
import java.io.OutputStream;
import org.apache.spark.SparkConf;
import org.apache.spark.serializer.JavaSerializer;
import scala.reflect.ClassTag$;

/** Makes sure, at the start, that whatever has to reach the executors can be serialized. */
final class SerializationCheck {
    private SerializationCheck() {}

    static void require(Job job) {
        Pipeline pipeline = job.pipeline();
        pipeline.inputs().forEach(input -> require("the format", input.format()));
        pipeline.blacklists().forEach(list -> require("blacklist " + list.name(), list));
        pipeline.tables().forEach(table -> require("table " + table.name(), table));
        job.output().ifPresent(output -> require("the output", output));
        if (pipeline.tables().stream().anyMatch(table -> table.origin() instanceof Origin.Stored)) {
            require("the store's provider", job.store());
        }
    }

    static void require(String subject, Object value) {
        try (ObjectOutputStream out = new ObjectOutputStream(OutputStream.nullOutputStream())) {
            out.writeObject(value);
        } catch (IOException e) {
            throw new Refusal(
                    subject + " cannot be sent to executors, as it holds something that is not serializable;"
                            + " make that transient, or create it on the executor: " + pathTo(value, e),
                    e);
        }
    }

    /** Spark's serializer names the fields that lead to the object, if the JVM has all of Spark's usual options. */
    private static String pathTo(Object value, IOException failure) {
        try {
            return Try.of(() -> new JavaSerializer(new SparkConf(false))
                            .newInstance()
                            .serialize(value, ClassTag$.MODULE$.Object()))
                    .fold(
                            cause -> String.valueOf(cause.getMessage()).replaceAll("\\s+", " "),
                            unused -> failure.toString());
        } catch (LinkageError withoutThoseOptions) {
            return failure.toString();
        }
    }
}
