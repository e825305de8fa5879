import java.lang.foreign.*;
import java.util.Random;
import java.util.function.LongSupplier;

// Loops over what JDK 17 lacks.
public class Newer {
    static final int SIZE = 1024;
    static final float[] F = new float[SIZE], FLOATS = new float[SIZE];
    static final short[] HALVES = new short[SIZE];
    static final long[] L = new Random(1).longs(SIZE).toArray();

    static Cases cases;

    static void time(String name, LongSupplier loop) throws Throwable {
        cases.time(name, 60_000, count -> {
            long sum = 0;
            for (int i = 0; i < count; i++) sum += loop.getAsLong();
            return sum;
        });
    }

    static long sum(MemorySegment segment) {
        int sum = 0;
        for (int i = 0; i < SIZE; i++) sum += segment.getAtIndex(ValueLayout.JAVA_INT, i);
        return sum;
    }

    static long sumByOffset(MemorySegment segment) {
        long sum = 0;
        for (long at = 0; at < segment.byteSize(); at += 8) sum += segment.get(ValueLayout.JAVA_LONG, at);
        return sum;
    }

    static long scale(MemorySegment to, MemorySegment from) {
        for (long i = 0; i < SIZE; i++) to.setAtIndex(ValueLayout.JAVA_INT, i, 3 * from.getAtIndex(ValueLayout.JAVA_INT, i));
        return to.getAtIndex(ValueLayout.JAVA_INT, 9);
    }

    static long sumOnHeap(MemorySegment segment) {
        long sum = 0;
        for (int i = 0; i < SIZE; i++) sum += segment.getAtIndex(ValueLayout.JAVA_LONG, i);
        return sum;
    }

    public static void main(String[] args) throws Throwable {
        cases = new Cases(args);
        for (int i = 0; i < SIZE; i++) F[i] = L[i] / 1e16f;
        time("to-float16", () -> { for (int i = 0; i < SIZE; i++) HALVES[i] = Float.floatToFloat16(F[i]); return HALVES[9]; });
        time("from-float16", () -> { for (int i = 0; i < SIZE; i++) FLOATS[i] = Float.float16ToFloat(HALVES[i]); return (long) FLOATS[9]; });
        time("unsigned-high", () -> { long sum = 0; for (long x : L) sum += Math.unsignedMultiplyHigh(x, sum | 1); return sum; });
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment from = arena.allocateFrom(ValueLayout.JAVA_LONG, L), to = arena.allocate(4 * SIZE, 8), onHeap = MemorySegment.ofArray(L);
            time("segment-sum", () -> sum(from));
            time("segment-offsets", () -> sumByOffset(from));
            time("segment-scale", () -> scale(to, from));
            time("heap-segment", () -> sumOnHeap(onHeap));
        }
    }
}
