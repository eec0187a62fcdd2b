package dev.clicksieve.acceptance.rig;

import static org.assertj.core.api.Assertions.assertThat;

import dev.clicksieve.rig.Rig;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.extension.AfterAllCallback;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.interactions.Actions;

/** A headless Chromium that reaches only loopback. It starts when a test first opens a page, and ends with the test class. */
public final class Browser implements AfterAllCallback {
    private ChromeDriver driver;

    /** Opens a page on a laptop's screen, in a time zone that is no pipeline's. */
    public Browser open(String url) {
        driver = driver == null ? start() : driver;
        driver.executeCdpCommand("Emulation.setTimezoneOverride", Map.of("timezoneId", "Pacific/Honolulu"));
        resize(1440, 900);
        driver.get(url);
        return this;
    }

    public Browser resize(int width, int height) {
        driver.executeCdpCommand(
                "Emulation.setDeviceMetricsOverride",
                Map.of("width", width, "height", height, "deviceScaleFactor", 1, "mobile", false));
        return this;
    }

    public ChromeDriver driver() {
        return driver;
    }

    /** Waits until the first element of a CSS selector shows all these texts. */
    public Browser sees(String selector, String... texts) {
        return until(() -> assertThat(text(selector)).as(selector).contains(texts));
    }

    /** Waits until the headline is this one, and its details have all these texts. */
    public Browser seesState(String headline, String... details) {
        return until(() -> assertThat(text(".headline"))
                .startsWith(headline)
                .satisfies(text -> assertThat(details).allMatch(text::contains)));
    }

    /** Waits until the elements of a selector show exactly these texts. */
    public Browser seesAll(String selector, List<String> texts) {
        return until(() -> assertThat(texts(selector)).as(selector).isEqualTo(texts));
    }

    public Browser until(Runnable assertions) {
        Awaitility.await()
                .pollInSameThread()
                .pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(50))
                .atMost(Duration.ofMinutes(1))
                .ignoreExceptions()
                .untilAsserted(assertions::run);
        return this;
    }

    /** With runs of white space taken as one space. */
    public String text(String selector) {
        return texts(selector).get(0);
    }

    public List<String> texts(String selector) {
        return ((List<?>) run(
                        "return [...document.querySelectorAll(arguments[0])].map(it => it.checkVisibility() ? it.innerText : '')",
                        selector))
                .stream()
                        .map(text -> text.toString().replaceAll("\\s+", " ").strip())
                        .toList();
    }

    public WebElement find(String selector) {
        return driver.findElement(By.cssSelector(selector));
    }

    /** Clicks the link with this text within an element. */
    public Browser click(String selector, String link) {
        return until(() -> find(selector).findElement(By.linkText(link)).click());
    }

    public Browser hover(String selector) {
        new Actions(driver)
                .scrollToElement(find(selector))
                .moveToElement(find(selector))
                .perform();
        return this;
    }

    /** Presses Tab until the focus is on an element of this selector. */
    public Browser tabTo(String selector) {
        for (int presses = 0;
                !run("return document.activeElement.matches(arguments[0])", selector)
                        .equals(true);
                presses++) {
            assertThat(presses).as("presses of Tab to reach " + selector).isLessThan(200);
            press(Keys.TAB);
        }
        return this;
    }

    public Browser press(CharSequence... keys) {
        new Actions(driver).sendKeys(keys).perform();
        return this;
    }

    public Object run(String script, Object... arguments) {
        return driver.executeScript(script, arguments);
    }

    @Override
    public void afterAll(ExtensionContext context) {
        Optional.ofNullable(driver).ifPresent(ChromeDriver::quit);
        driver = null;
    }

    private static ChromeDriver start() {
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
}
