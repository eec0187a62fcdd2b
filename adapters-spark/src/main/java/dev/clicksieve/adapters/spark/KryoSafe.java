package dev.clicksieve.adapters.spark;

import com.esotericsoftware.kryo.DefaultSerializer;
import com.esotericsoftware.kryo.serializers.JavaSerializer;
import java.io.Serializable;

/** Carries a value through Spark by Java serialization, even where Kryo is on: the Kryo in Spark cannot do records. */
@DefaultSerializer(JavaSerializer.class)
final class KryoSafe<T> implements Serializable {
    private final T value;

    KryoSafe(T value) {
        this.value = value;
    }

    T value() {
        return value;
    }
}
