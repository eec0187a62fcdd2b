package dev.clicksieve.engine.operator;

import dev.clicksieve.engine.bytes.Dictionary;
import dev.clicksieve.engine.bytes.LongNumbers;
import dev.clicksieve.engine.page.Page;
import dev.clicksieve.engine.page.Selection;
import dev.clicksieve.engine.vector.CodeVector;
import dev.clicksieve.engine.vector.Memo;
import java.util.List;
import java.util.function.Function;

/** Calls a plain function of several inputs once for each distinct combination of their codes. */
final class Combinations extends CodeVector {
    private static final int MOST_PAIRS = 1 << 17;

    private final List<CodeVector> inputs;
    private final Memo results;
    private final int[] combinations = new int[Page.CAPACITY];

    /** Numbers each pair of a combination so far and the next input's code. */
    private LongNumbers pairs = new LongNumbers();

    private List<Dictionary> dictionaries = List.of();

    /** The row whose inputs the function is given, if its combination is a new one. */
    private int current;

    Combinations(Page page, List<CodeVector> inputs, Function<List<String>, String> function) {
        super(page);
        this.inputs = inputs;
        this.results = new Memo(unused -> dictionary()
                .add(function.apply(
                        inputs.stream().map(input -> input.string(current)).toList())));
    }

    @Override
    protected void compute(Selection rows) {
        inputs.forEach(input -> input.load(rows));
        List<Dictionary> present = inputs.stream().map(CodeVector::dictionary).toList();
        if (!present.equals(dictionaries) || pairs.size() > MOST_PAIRS) {
            dictionaries = present;
            pairs = new LongNumbers();
        }
        results.follow(pairs, dictionary());
        int[] soFar = inputs.get(0).codes;
        for (CodeVector input : inputs.subList(1, inputs.size())) {
            for (int nth = 0; nth < rows.size; nth++) {
                int row = rows.rows[nth];
                combinations[row] = pairs.numberOf((long) soFar[row] << Integer.SIZE | input.codes[row]);
            }
            soFar = combinations;
        }
        for (int nth = 0; nth < rows.size; nth++) {
            current = rows.rows[nth];
            codes[current] = (int) results.get(soFar[current]);
        }
    }
}
