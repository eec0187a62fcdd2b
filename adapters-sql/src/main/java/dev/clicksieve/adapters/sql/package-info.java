/** Lists and tables from SQL databases, through JDBC. */
@NullMarked
package dev.clicksieve.adapters.sql;

import org.jspecify.annotations.NullMarked;
