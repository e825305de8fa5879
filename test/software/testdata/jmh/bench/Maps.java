package bench;

import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.*;

@State(Scope.Benchmark)
@Fork(1)
@Threads(2)
@Warmup(iterations = 1, time = 500, timeUnit = TimeUnit.MILLISECONDS)
@Measurement(iterations = 2, time = 500, timeUnit = TimeUnit.MILLISECONDS)
public class Maps {
    final ConcurrentHashMap<Integer, Integer> map = new ConcurrentHashMap<>();

    @Benchmark
    public Integer merge() {
        return map.merge(ThreadLocalRandom.current().nextInt(1000), 1, Integer::sum);
    }

    @Benchmark
    public Integer computeIfAbsent() {
        return map.computeIfAbsent(ThreadLocalRandom.current().nextInt(1000), key -> key * key);
    }
}
