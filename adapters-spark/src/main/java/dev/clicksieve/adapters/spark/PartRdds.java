package dev.clicksieve.adapters.spark;

import java.io.Serializable;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.apache.spark.api.java.JavaRDD;
import scala.Function1;
import scala.Function2;
import scala.collection.Iterator;
import scala.reflect.ClassTag;
import scala.reflect.ClassTag$;

/**
 * The operations that each batch runs on its parts. They give Spark objects of named classes, because for a lambda its
 * closure cleaner reads and parses a class file each time, which would take a fifth of the time of a small batch.
 */
final class PartRdds {
    private PartRdds() {}

    @FunctionalInterface
    interface OfOne<A, R> extends Function<A, R>, Serializable {}

    @FunctionalInterface
    interface OfTwo<A, B, R> extends BiFunction<A, B, R>, Serializable {}

    private record Mapping<A, R>(OfOne<A, R> function) implements Function1<A, R>, Serializable {
        @Override
        public R apply(A value) {
            return function.apply(value);
        }
    }

    private record Zipping<A, B, R>(OfTwo<A, B, R> function)
            implements Function2<Iterator<A>, Iterator<B>, Iterator<R>>, Serializable {
        /** Scala's own {@code zip} has another signature in each of the versions that Spark comes with. */
        @Override
        public Iterator<R> apply(Iterator<A> some, Iterator<B> others) {
            return some.map(value -> function.apply(value, others.next()));
        }
    }

    static <A, R> JavaRDD<R> map(JavaRDD<A> values, OfOne<A, R> function) {
        return values.rdd().map(new Mapping<>(function), PartRdds.<R>anyTag()).toJavaRDD();
    }

    /** The partitions must be alike in number and size. */
    static <A, B, R> JavaRDD<R> zip(JavaRDD<A> some, JavaRDD<B> others, OfTwo<A, B, R> function) {
        return some.rdd()
                .zipPartitions(others.rdd(), new Zipping<>(function), others.classTag(), PartRdds.<R>anyTag())
                .toJavaRDD();
    }

    static <T> ClassTag<T> anyTag() {
        return ClassTag$.MODULE$.apply(Object.class);
    }
}
