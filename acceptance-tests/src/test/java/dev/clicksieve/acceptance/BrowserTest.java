package dev.clicksieve.acceptance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.clicksieve.rig.Child;
import dev.clicksieve.rig.RedisProcess;
import dev.clicksieve.rig.Rig;
import dev.clicksieve.rig.SharedRedis;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.BiConsumer;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.By;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;

/** The page in a real browser, beside a real run. */
class BrowserTest {
    @TempDir
    Path folder;

    private static ChromeDriver browser() {
        Optional<Path> chromium =
                Rig.onPath("chromium").or(() -> Rig.onPath("chromium-browser")).or(() -> Rig.onPath("google-chrome"));
        Assumptions.assumeTrue(
                chromium.isPresent() && Rig.onPath("chromedriver").isPresent(),
                "this test needs chromium and chromedriver on the PATH");
        ChromeOptions options = new ChromeOptions()
                .setBinary(chromium.orElseThrow().toFile())
                .addArguments(
                        "--headless",
                        "--disable-gpu",
                        "--disable-quic",
                        "--no-first-run",
                        "--disable-background-networking",
                        "--disable-component-update",
                        "--disable-sync",
                        "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1");
        if (System.getProperty("user.name").equals("root")) {
            options.addArguments("--no-sandbox");
        }
        return new ChromeDriver(
                new ChromeDriverService.Builder()
                        .usingDriverExecutable(
                                Rig.onPath("chromedriver").orElseThrow().toFile())
                        .build(),
                options);
    }

    @Test
    void thePageFollowsTheCountsTheStoreAndTheJobAndShowsMarkupAsText() {
        ChromeDriver page = browser();
        BiConsumer<String, String> sees = (id, text) -> Rig.until(
                id + " shows " + text,
                () -> page.findElement(By.id(id)).getText().contains(text));
        int port = Rig.freePort();
        try (RedisProcess redis = SharedRedis.ofOnesOwn(folder)) {
            String pipeline =
                    "name: page\nsource: {files: log}\nformat: {type: csv, fields: [word, n]}\ncounts: {words: {by: [word], window: 1m}}\nstore: "
                            + redis.url();
            Project project = new Project(folder)
                    .pipeline(pipeline)
                    .write("page.yaml", pipeline + "\ndashboard: " + port)
                    .write("log", "");
            try (Child server = project.start("dashboard", "page.yaml").says("Dashboard")) {
                page.get("http://127.0.0.1:" + port);
                sees.accept("state", "Not started yet");
                try (Child run = project.start("run", "p.yaml")) {
                    project.append("log", "<img src=x>,1\n广东,1\n<img src=y>\n");
                    sees.accept("counts", "<img src=x>");
                    sees.accept("rejects", "<img src=y>");
                    project.append("log", "广东,1\n".repeat(1233));
                    sees.accept("counts", "广东\n1,234");
                    page.findElement(By.id("line")).sendKeys("<img src=z>,1\n");
                    sees.accept("steps", "word=\"<img src=z>\"");
                    assertThat(page.findElements(By.tagName("img"))).isEmpty();

                    redis.close();
                    sees.accept("state", "Store down");
                    redis.restart();
                    sees.accept("state", "Live");
                }
                sees.accept("state", "Job stopped");
            }
            sees.accept("state", "lost its server");
        } finally {
            page.quit();
        }
    }
}
