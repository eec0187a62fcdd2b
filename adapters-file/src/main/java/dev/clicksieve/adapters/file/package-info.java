/** Log, list, table and output files, on the local disk or on any Hadoop file system. */
@NullMarked
package dev.clicksieve.adapters.file;

import org.jspecify.annotations.NullMarked;
