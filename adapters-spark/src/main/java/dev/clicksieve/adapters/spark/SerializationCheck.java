package dev.clicksieve.adapters.spark;

import dev.clicksieve.application.Job;
import dev.clicksieve.application.port.Refusal;
import dev.clicksieve.domain.reference.Origin;
import dev.clicksieve.domain.sieve.Pipeline;
import java.io.IOException;
import java.io.NotSerializableException;
import java.io.ObjectOutputStream;
import java.io.OutputStream;
import java.io.Serializable;
import java.lang.invoke.SerializedLambda;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayDeque;
import java.util.Deque;

/** Makes sure, at start, that whatever has to reach the executors can be serialized. */
final class SerializationCheck extends ObjectOutputStream {
    /** Every object that has been written, to find the one whose field holds the culprit. */
    private final Deque<Object> written = new ArrayDeque<>();

    private SerializationCheck() throws IOException {
        super(OutputStream.nullOutputStream());
        enableReplaceObject(true);
    }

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

    static void require(String subject, Object value) {
        try (SerializationCheck trial = new SerializationCheck()) {
            try {
                trial.writeObject(value);
            } catch (NotSerializableException e) {
                throw new Refusal(
                        subject + " cannot be sent to executors: " + trial.holderOf(String.valueOf(e.getMessage()))
                                + " holds a " + e.getMessage()
                                + ", which is not serializable; make it transient, or create it on the executor",
                        e);
            }
        } catch (IOException e) {
            throw new Refusal(subject + " cannot be sent to executors: " + e.getMessage(), e);
        }
    }

    @Override
    protected Object replaceObject(Object object) {
        written.push(object);
        return object;
    }

    private String holderOf(String culprit) {
        for (Object holder : written) {
            if (holder instanceof SerializedLambda lambda) {
                return "a variable captured by a lambda in "
                        + lambda.getImplClass().replace('/', '.');
            }
            for (Class<?> type = holder.getClass(); type != null; type = type.getSuperclass()) {
                for (Field field : type.getDeclaredFields()) {
                    if (holder instanceof Serializable && holds(field, holder, culprit)) {
                        return "the field " + type.getName() + "." + field.getName();
                    }
                }
            }
        }
        return "a collection in it";
    }

    private static boolean holds(Field field, Object holder, String culprit) {
        if (Modifier.isStatic(field.getModifiers())
                || Modifier.isTransient(field.getModifiers())
                || !field.trySetAccessible()) {
            return false;
        }
        try {
            Object value = field.get(holder);
            return value != null && value.getClass().getName().equals(culprit);
        } catch (IllegalAccessException e) {
            return false;
        }
    }
}
