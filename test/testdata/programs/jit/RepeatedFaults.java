// vm: -Xbatch -XX:CompileThresholdScaling=0.1 -XX:-OmitStackTraceInFastThrow -Xmn1m
import java.util.Arrays;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.IntSupplier;

/** An instruction that fails again and again makes a new exception each time, with the message and the trace of that time. */
public class RepeatedFaults {
    static final Random random = new Random(3);
    static final int[] INDICES = {-1, 3, 9, 10, 99, 100, 12345678, Integer.MAX_VALUE, Integer.MIN_VALUE, -100};
    static final int[][] ARRAYS = {{}, new int[3], new int[1000], null};
    static final Object[] THINGS = {1, 2L, "three", new int[0]};
    static final TreeMap<String, Integer> seen = new TreeMap<>();
    static RuntimeException last;

    static int fail(int sort, int variant) {
        return switch (sort) {
            case 0 -> ARRAYS[variant % 4][INDICES[variant % 10]];
            case 1 -> ((String) THINGS[variant % 4]).length();
            case 2 -> 1 / (variant & 1);
            case 3 -> new int[-(variant % 3)].length;
            default -> (((Object[]) new Integer[1])[0] = THINGS[variant % 4]).toString().isEmpty() ? 0 : 1;
        };
    }

    // These have frames of one size, so only what is in the frames tells the stacks apart.
    static int left(int depth, int route, IntSupplier work) { return depth == 0 ? work.getAsInt() : step(depth, route, work) + 1; }

    static int right(int depth, int route, IntSupplier work) { return depth == 0 ? work.getAsInt() : step(depth, route, work) + 2; }

    static int step(int depth, int route, IntSupplier work) {
        if ((route & 1) == 0) return left(depth - 1, route >> 1, work);
        return right(depth - 1, route >> 1, work);
    }

    static long round(int sort, int depth, int route, int variant) {
        try {
            return step(depth, route, () -> fail(sort, variant));
        } catch (RuntimeException e) {
            if (e == last || e.getCause() != null || e.getSuppressed().length != 0) throw new AssertionError("not new", e);
            last = e;
            if (route == 6) e.fillInStackTrace(); // which keeps the message
            long hash = e.toString().hashCode();
            for (StackTraceElement frame : e.getStackTrace()) hash = hash * 31 + (frame.getModuleName() == null ? frame.getLineNumber() : 0);
            seen.merge(e.toString().replaceAll(" \\(.*", ""), 1, Integer::sum);
            // None of this may show in the next.
            e.addSuppressed(new Error());
            if (e instanceof NegativeArraySizeException) e.initCause(new Error());
            e.setStackTrace(new StackTraceElement[0]);
            return hash;
        }
    }

    static long run(int sort) {
        long sum = 0;
        for (int i = 0; i < 6000; i++) sum = sum * 31 + round(sort, 3, i % 500 < 250 ? 5 : random.nextInt(8), i < 3000 ? i / 100 : random.nextInt(20));
        return sum;
    }

    public static void main(String[] args) throws Exception {
        for (int sort = 0; sort < 5; sort++) System.out.println(sort + " " + run(sort));
        long[] deep = new long[1];
        Thread other = new Thread(() -> { for (int i = 0; i < 40; i++) deep[0] += round(2, i < 20 ? 1200 : 40, i / 10, 0); });
        other.start();
        other.join();
        System.out.println(Arrays.toString(deep));
        seen.forEach((text, count) -> System.out.println(count + " " + text));
    }
}
