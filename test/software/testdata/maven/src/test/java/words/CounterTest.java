package words;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.Collections;
import java.util.Map;
import org.junit.jupiter.api.Test;

class CounterTest {
    @Test
    void countsAcrossThreads() {
        assertEquals(Map.of("to", 2000L, "be", 1000L), Counter.count(Collections.nCopies(1000, "to be to")));
    }
}
