/** The demo's made-up traffic, and the folder that it runs in. */
@NullMarked
package dev.clicksieve.launcher.demo;

import org.jspecify.annotations.NullMarked;
