package dev.clicksieve.adapters.spark;

import dev.clicksieve.application.Job;
import dev.clicksieve.application.port.Refusal;
import dev.clicksieve.domain.reference.Origin;
import dev.clicksieve.domain.sieve.Pipeline;
import io.vavr.control.Try;
import org.apache.spark.SparkConf;
import org.apache.spark.serializer.JavaSerializer;
import org.apache.spark.serializer.SerializerInstance;
import scala.reflect.ClassTag$;

/** Makes sure, at the start, that whatever has to reach the executors can be serialized. */
final class SerializationCheck {
    private SerializationCheck() {}

    static void require(Job job) {
        Pipeline pipeline = job.pipeline();
        require("the format", pipeline.format());
        pipeline.blacklists().forEach(list -> require("blacklist " + list.name(), list));
        pipeline.tables().forEach(table -> require("table " + table.name(), table));
        job.output().ifPresent(output -> require("the output", output));
        if (pipeline.tables().stream().anyMatch(table -> table.origin() instanceof Origin.Stored)) {
            require("the store's provider", job.store());
        }
    }

    /** Spark's serializer names the chain of fields that leads to the object which it cannot write. */
    static void require(String subject, Object value) {
        SerializerInstance serializer = new JavaSerializer(new SparkConf(false)).newInstance();
        Try.of(() -> serializer.serialize(value, ClassTag$.MODULE$.apply(Object.class)))
                .getOrElseThrow(failure -> new Refusal(
                        subject
                                + " cannot be sent to executors; make what it holds transient, or create that on the executor: "
                                + String.valueOf(failure.getMessage()).replaceAll("\\s+", " "),
                        failure));
    }
}
