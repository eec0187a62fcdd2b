package dev.clicksieve.launcher.run;

/** Where {@code spark-submit} has started this driver. It reads system properties, and loads nothing of Spark. */
public final class DeployMode {
    private DeployMode() {}

    /**
     * Whether a cluster manager chose the machine. Kubernetes does so by submitting again in client mode, inside a pod.
     */
    static boolean isCluster() {
        return "cluster".equals(System.getProperty("spark.submit.deployMode"))
                || Boolean.getBoolean("spark.kubernetes.submitInDriver");
    }

    /**
     * Whether {@code main} is called by YARN's application master, which takes any call of {@link System#exit} for a
     * failure, and learns how the run ended from whether {@code main} returns or throws.
     */
    public static boolean isInsideYarn() {
        return isCluster() && "yarn".equals(System.getProperty("spark.master"));
    }
}
