package dev.clicksieve.adapters.web;

import dev.clicksieve.application.Job;
import dev.clicksieve.application.explain.PastedLine;
import dev.clicksieve.rig.Rig;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Optional;

/** Starts dashboards on loopback. */
final class Served {
    private Served() {}

    static Dashboard at(Job job, int port, String token) {
        Subject subject = new Subject(
                job,
                (input, text) -> new PastedLine(text, job.pipeline().headlessLayout(), List.of()),
                Optional.empty());
        return new Dashboard(() -> subject, InetSocketAddress.createUnresolved(Rig.LOOPBACK, port), token);
    }
}
