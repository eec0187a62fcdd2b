package dev.clicksieve.adapters.spark;

import dev.clicksieve.application.Job;
import dev.clicksieve.application.port.ReferenceFiles;
import dev.clicksieve.application.port.Store;
import dev.clicksieve.domain.sieve.Pipeline;
import java.io.Serializable;

/** What it takes to make a {@link Job} again, in a driver that has come back from a checkpoint. */
record JobSpec(Pipeline pipeline, Store.Provider store, ReferenceFiles files) implements Serializable {
    JobSpec {
        SerializationCheck.require(Job.of(pipeline, store));
        var unused = pipeline.headlessLayout();
    }

    Job job() {
        return Job.of(pipeline, store).withFiles(files);
    }
}
