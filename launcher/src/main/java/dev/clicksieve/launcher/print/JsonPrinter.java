package dev.clicksieve.launcher.print;

import dev.clicksieve.domain.text.Json;
import dev.clicksieve.domain.text.SafeText;
import java.io.PrintWriter;

/** Prints JSON for programs. */
public final class JsonPrinter {
    private JsonPrinter() {}

    /** The characters that JSON lets through and a terminal would obey are escaped too. */
    public static void print(Object tree, PrintWriter out) {
        out.println(text(tree));
    }

    static String text(Object tree) {
        return SafeText.printable(Json.write(tree));
    }
}
