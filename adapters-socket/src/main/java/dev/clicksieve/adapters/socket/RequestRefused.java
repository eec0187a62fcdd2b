package dev.clicksieve.adapters.socket;

/** An HTTP request of which nothing counts. The message is the body of the answer. */
final class RequestRefused extends Exception {
    final int status;

    RequestRefused(int status, String message) {
        super(message, null, false, false);
        this.status = status;
    }
}
