import static org.junit.jupiter.api.Assertions.*;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.google.common.cache.*;
import java.time.Duration;
import java.util.*;
import java.util.concurrent.*;
import java.util.concurrent.atomic.AtomicInteger;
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
        final int each = 3;
        for (int i = 0; i < producers; i++) {
            pool.execute(() -> { for (int sent = 0; sent < each; ) if (queue.offer(box())) sent++; });
        }
        for (int i = 0; i < each * producers; ) {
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

    void churn(ConcurrentMap<Integer, Box> map) throws Exception {
        AtomicInteger keys = new AtomicInteger();
        Runnable work = () -> {
            map.put(keys.incrementAndGet(), box());
            assertEquals(1, map.computeIfAbsent(1, key -> box()).value);
            map.replace(2, box());
            for (Box box : map.values()) assertEquals(1, box.value);
            map.remove(1);
        };
        Future<?> other = pool.submit(work);
        work.run();
        other.get();
    }

    @Test void spsc() { relay(new SpscArrayQueue<>(2), 1); }
    @Test void spscLinked() { relay(new SpscLinkedQueue<>(), 1); }
    @Test void spscUnbounded() { relay(new SpscUnboundedArrayQueue<>(2), 1); }
    @Test void spmc() { relay(new SpmcArrayQueue<>(2), 1); }
    @Test void mpsc() { relay(new MpscArrayQueue<>(4), 2); }
    @Test void mpscLinked() { relay(new MpscLinkedQueue<>(), 2); }
    @Test void mpscChunked() { relay(new MpscChunkedArrayQueue<>(2, 4), 2); }
    @Test void mpscXadd() { relay(new MpscUnboundedXaddArrayQueue<>(2), 2); }
    @Test void mpmc() { relay(new MpmcArrayQueue<>(4), 2); }
    @Test void mpmcXadd() { relay(new MpmcUnboundedXaddArrayQueue<>(2), 2); }
    @Test void twoProducersBug() { relay(new SpscArrayQueue<>(4), 2); }

    @Test void guava() throws Exception {
        var cache = CacheBuilder.newBuilder().<String, Box>build();
        loadTwice(() -> cache.get("key", Libraries::box));
    }

    @Test void guavaEvicts() throws Exception {
        churn(CacheBuilder.newBuilder().maximumSize(1).expireAfterAccess(Duration.ofHours(1)).recordStats().<Integer, Box>build().asMap());
    }

    @Test void guavaRefreshes() throws Exception {
        var cache = CacheBuilder.newBuilder().build(CacheLoader.<String, Box>from(key -> box()));
        pool.execute(() -> { cache.refresh("key"); cache.invalidateAll(); });
        assertEquals(2, cache.get("key").value + cache.get("key").value);
    }

    @Test void caffeine() throws Exception {
        var cache = Caffeine.newBuilder().maximumSize(10).<String, Box>build();
        loadTwice(() -> cache.get("key", key -> box()));
    }

    @Test void caffeineUnbounded() throws Exception { churn(Caffeine.newBuilder().<Integer, Box>build().asMap()); }

    @Test void caffeineEvicts() throws Exception {
        churn(Caffeine.newBuilder().maximumSize(1).expireAfterAccess(Duration.ofHours(1)).recordStats().<Integer, Box>build().asMap());
    }

    @Test void caffeineWeighs() throws Exception {
        churn(Caffeine.newBuilder().maximumWeight(2).weigher((Integer key, Box box) -> key).build().asMap());
    }

    @Test void caffeineRefreshes() {
        var cache = Caffeine.newBuilder().maximumSize(10).refreshAfterWrite(Duration.ofHours(1)).<String, Box>build(key -> box());
        pool.execute(() -> { cache.refresh("key"); cache.invalidateAll(); });
        assertEquals(2, cache.get("key").value + cache.get("key").value);
    }

    @Test void caffeineAsync() throws Exception {
        var cache = Caffeine.newBuilder().maximumSize(10).<String, Box>buildAsync(key -> box());
        loadTwice(() -> cache.get("key").get());
    }
}
