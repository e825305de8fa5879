import static org.junit.jupiter.api.Assertions.*;

import java.util.Queue;
import java.util.concurrent.*;
import org.jctools.queues.*;
import org.junit.jupiter.api.*;

/** Each test whose name ends in Bug misuses its library. */
class Libraries {
    static final class Box { int value; }

    ExecutorService pool;

    @BeforeEach void start() { pool = Executors.newCachedThreadPool(); }
    @AfterEach void stop() { pool.shutdown(); }

    static Box box() { Box box = new Box(); box.value = 1; return box; }

    void relay(Queue<Box> queue, int producers) {
        for (int i = 0; i < producers; i++) pool.execute(() -> queue.offer(box()));
        for (int i = 0; i < producers; ) {
            Box box = queue.poll();
            if (box != null) { assertEquals(1, box.value); i++; }
        }
    }

    void loadTwice(Callable<Box> load) throws Exception {
        Future<Box> other = pool.submit(load);
        Box box = load.call();
        assertEquals(1, box.value);
        assertSame(box, other.get());
    }

    @Test void spsc() { relay(new SpscArrayQueue<>(4), 1); }
    @Test void mpsc() { relay(new MpscArrayQueue<>(4), 2); }
    @Test void mpmc() { relay(new MpmcArrayQueue<>(4), 2); }
    @Test void twoProducersBug() { relay(new SpscArrayQueue<>(4), 2); }

    @Test void guava() throws Exception {
        var cache = com.google.common.cache.CacheBuilder.newBuilder().<String, Box>build();
        loadTwice(() -> cache.get("key", Libraries::box));
    }

    @Test void caffeine() throws Exception {
        var cache = com.github.benmanes.caffeine.cache.Caffeine.newBuilder().maximumSize(10).<String, Box>build();
        loadTwice(() -> cache.get("key", key -> box()));
    }

    public static class Four {
        int[] cells;

        @org.junit.Before public void fill() { cells = new int[1]; }
        @org.junit.Test(expected = IndexOutOfBoundsException.class, timeout = 1000) public void expects() { cells[1]++; }
        @org.junit.Test public void countsBug() { new Thread(() -> cells[0]++).start(); cells[0]++; }
    }
}
