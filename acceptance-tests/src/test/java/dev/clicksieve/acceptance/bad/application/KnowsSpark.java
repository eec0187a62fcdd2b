package dev.clicksieve.acceptance.bad.application;

import org.apache.spark.SparkConf;

/** Knows an engine. */
public record KnowsSpark(SparkConf conf) {}
