package dev.clicksieve.launcher.run;

import java.lang.reflect.Proxy;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * Turns Ctrl-C and SIGTERM into a call. A shutdown hook would race with Spark's own, which stops the batch in flight. A
 * second signal ends the process at once, which loses nothing either.
 */
public final class Signals {
    private static final int INTERRUPTED = 130;

    private Signals() {}

    /** It uses reflection, because the compiler's warning about {@code sun.misc.Signal} cannot be turned off. */
    public static void onStop(Runnable stop) {
        AtomicBoolean asked = new AtomicBoolean();
        try {
            Class<?> signal = Class.forName("sun.misc.Signal");
            Class<?> handlerType = Class.forName("sun.misc.SignalHandler");
            Object handler = Proxy.newProxyInstance(
                    Signals.class.getClassLoader(), new Class<?>[] {handlerType}, (proxy, method, arguments) -> {
                        if (asked.getAndSet(true)) {
                            Runtime.getRuntime().halt(INTERRUPTED);
                        }
                        stop.run();
                        return null;
                    });
            for (String name : List.of("INT", "TERM")) {
                signal.getMethod("handle", signal, handlerType)
                        .invoke(null, signal.getConstructor(String.class).newInstance(name), handler);
            }
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("this Java lacks the module jdk.unsupported, which Spark needs too", e);
        }
    }
}
