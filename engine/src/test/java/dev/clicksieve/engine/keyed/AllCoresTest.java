package dev.clicksieve.engine.keyed;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.concurrent.FutureTask;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import net.jqwik.api.Example;

class AllCoresTest {
    @Example
    void eachPieceHasTheCallersClassLoaderAndTheResultsAreInOrder() throws Exception {
        ClassLoader ofUsersJars = new ClassLoader() {};
        FutureTask<List<Integer>> pieces = new FutureTask<>(() -> AllCores.map(200, piece -> {
            // A pause lets the other threads take some of the pieces.
            LockSupport.parkNanos(200_000);
            return ofUsersJars.equals(Thread.currentThread().getContextClassLoader()) ? piece : -1;
        }));
        Thread caller = new Thread(pieces);
        caller.setContextClassLoader(ofUsersJars);

        caller.start();

        assertThat(pieces.get()).isEqualTo(IntStream.range(0, 200).boxed().toList());
    }
}
