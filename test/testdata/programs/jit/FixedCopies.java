// vm: -Xbatch -XX:CompileThresholdScaling=0.1
import java.util.Arrays;
import java.util.function.IntToLongFunction;

/** Copies of a fixed length are cut and padded, are whole when read late, and fail on null even when unread. */
public class FixedCopies {
    static void run(String name, IntToLongFunction step) {
        long sum = 0;
        String fault = "";
        for (int round = 0; round < 30_000; round++) {
            try {
                sum = sum * 31 + step.applyAsLong(round);
            } catch (NullPointerException e) {
                sum += round;
                fault = " " + e.getStackTrace()[0].getMethodName();
            }
        }
        System.out.println(name + " " + sum + fault);
    }

    static byte[] bytes(int round) {
        byte[] bytes = new byte[round % 40];
        Arrays.fill(bytes, (byte) round);
        return bytes;
    }

    static long[] longs(int round) { return round > 29_000 && round % 50 == 0 ? null : new long[] {round, -round, 3}; }

    static long readLate(long[] from, int round) {
        long[] copy = Arrays.copyOf(from, 4);
        from[1] = 7;
        return round == 25_000 ? Arrays.hashCode(copy) : copy.length;
    }

    public static void main(String[] args) {
        run("bytes", round -> Arrays.hashCode(Arrays.copyOf(bytes(round), 24)));
        run("cut", round -> Arrays.hashCode(Arrays.copyOf(longs(round), 2)));
        run("padded", round -> Arrays.hashCode(Arrays.copyOf(longs(round), 9)));
        run("empty", round -> Arrays.copyOf(longs(round), 0).length);
        run("unread", round -> Arrays.copyOf(longs(round), 30).length);
        run("late", round -> readLate(new long[] {round, 5}, round));
        run("twice", round -> Arrays.hashCode(Arrays.copyOf(Arrays.copyOf(bytes(round), 20), 30)));
    }
}
