/**
 * Log, list, table and output files, on the local disk or on any Hadoop file system.
 *
 * <p>A <i>log</i> is one sequence of lines, which keeps its identity when its file is renamed, copied or compressed.
 * Its <i>mark</i> says how far it has been read, and has <i>fingerprints</i> of its content. Its <i>home</i> is the
 * path that it was written under, and a <i>generation</i> is a file that rotation has made of it. A log is
 * <i>followed</i> while its file is known, and <i>lost</i> otherwise. A lost log is <i>sought</i> until the run gives
 * up on it.
 */
@NullMarked
package dev.clicksieve.adapters.file;

import org.jspecify.annotations.NullMarked;
