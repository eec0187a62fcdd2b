package dev.clicksieve.adapters.file.upgrade;

import static org.assertj.core.api.Assertions.assertThat;

import dev.clicksieve.adapters.file.mark.FileMark;
import dev.clicksieve.adapters.file.mark.Fingerprint;
import dev.clicksieve.adapters.file.volume.Volume;
import dev.clicksieve.domain.text.Json;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A position holds marks as any release has written them. */
class StoredMarksTest {
    private static final String OF_FORMAT_2 = """
            {"compressedSize":3,"copyOf":"file:a","file":{"inode":"i7","modified":5,"path":"/app.log.1","size":90},\
            "fingerprints":[{"bits":-1,"from":0,"to":80}],"first":10,"holes":[{"firstNul":22,"from":20,"to":40}],\
            "home":"/app.log","lostAt":9,"offset":80,"state":"SOUGHT"}""";

    private static String ofToday(String target, long firstRecord) {
        String landmarks = "{\"emptyLines\":0,\"ending\":\"\",\"firstRecord\":" + firstRecord + ",\"opening\":\"\"}";
        return OF_FORMAT_2
                .replace("\"lostAt\"", "\"identity\":\"\",\"landmarks\":" + landmarks + ",\"lostAt\"")
                .replace("\"SOUGHT\"", "\"SOUGHT\",\"target\":\"" + target + "\",\"wasEdited\":false");
    }

    private static FileMark ofFormat1(String path, boolean wasRotatedAway, long lostAt) {
        return StoredMarks.read(
                Json.write(List.of(path, "i7", 80, "", 0, wasRotatedAway, lostAt, "0:80:ffffffffffffffff")));
    }

    @Test
    void aMarkOfTodayIsStoredAsItWasRead() {
        String linked = ofToday("/pods/0.log", 4);

        assertThat(StoredMarks.read(linked).stored()).isEqualTo(linked);
    }

    @Test
    void aMarkOfFormat2HasNoTargetNoLandmarksAndNoIdentity() {
        assertThat(StoredMarks.read(OF_FORMAT_2).stored()).isEqualTo(ofToday("", 0));
    }

    @Test
    void aMarkOfFormat1KeepsItsPlaceAndFingerprintsAndFindsItsHome() {
        FileMark mark = ofFormat1("/logs/app.log.1", true, 0);

        assertThat(mark.file()).isEqualTo(new Volume.Entry("/logs/app.log.1", false, "i7", 80, 0));
        assertThat(mark.home()).isEqualTo("/logs/app.log");
        assertThat(mark.offset()).isEqualTo(80);
        assertThat(mark.fingerprints()).containsExactly(new Fingerprint(0, 80, -1));
        assertThat(ofFormat1("/logs/app.log.1", false, 0).home()).isEqualTo("/logs/app.log.1");
    }

    @ParameterizedTest
    @CsvSource({"/a.log, 0, FOLLOWED", "/a.log.gz, 0, FOLLOWED", "/a.log, 9, GONE", "/a.log.xz, 0, GONE"})
    void aLogOfFormat1HasGoneIfItWasLostOrReadWithoutBeingInflated(String path, long lostAt, FileMark.State state) {
        FileMark mark = ofFormat1(path, false, lostAt);

        assertThat(mark.state()).isEqualTo(state);
        assertThat(mark.isLost()).isEqualTo(state == FileMark.State.GONE);
    }
}
