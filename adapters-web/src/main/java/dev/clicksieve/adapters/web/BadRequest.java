package dev.clicksieve.adapters.web;

/** A request that cannot be answered as it is asked. The message is one sentence for whoever has sent it. */
final class BadRequest extends RuntimeException {

    final int status;

    BadRequest(String sentence) {
        this(400, sentence);
    }

    BadRequest(int status, String sentence) {
        super(sentence, null, false, false);
        this.status = status;
    }
}
