// vm: -Xms256m -Xmx256m
// Two threads fill and drop arrays of 64 KB to 8 MB, beside a live map of 200,000 entries.
import java.util.HashMap;
import java.util.Map;
import java.util.stream.IntStream;

public class LargeBuffers {
    static final int WORK = 1500;

    static long work(int id, int n, Map<Integer, String> names) {
        long[][] recent = new long[4][1];
        long seed = id + 1, sum = 0;
        for (int i = 0; i < n; i++) {
            seed = seed * 6364136223846793005L + 1442695040888963407L;
            long[] buffer = new long[8192 << (int) (seed >>> 61)];
            for (int k = 0; k < buffer.length; k += 8) buffer[k] = seed + k;
            sum = sum * 31 + recent[i & 3][0] + names.get(i % names.size()).length();
            recent[i & 3] = buffer;
        }
        return sum;
    }

    public static void main(String[] args) {
        int scale = args.length > 0 ? Integer.parseInt(args[0]) : 100;
        Map<Integer, String> names = new HashMap<>();
        for (int i = 0; i < 200_000; i++) names.put(i, "name " + i);
        System.out.println("LargeBuffers " + IntStream.range(0, 2).parallel().mapToLong(id -> work(id, WORK * scale / 100, names)).sum());
    }
}
