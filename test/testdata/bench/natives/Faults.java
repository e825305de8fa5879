import java.util.function.IntUnaryOperator;

// Exceptions that instructions raise, in hot code. HotSpot throws one shared object with no trace there,
// unless it is given -XX:-OmitStackTraceInFastThrow.
public class Faults {
    static class Box { int value = 1; }

    static final Box[] BOXES = {new Box(), null};
    static final Object[] THINGS = {"text", 1};
    static final int[] NUMBERS = {1};
    static RuntimeException last;
    static String message;

    static long keep(int count, IntUnaryOperator work) {
        long sum = 0;
        for (int i = 0; i < count; i++) {
            try {
                sum += work.applyAsInt(i);
            } catch (RuntimeException e) {
                last = e;
                sum += 2;
            }
        }
        return sum;
    }

    static long at(int depth, int count) { return depth == 0 ? keep(count, i -> BOXES[i & 1].value) : at(depth - 1, count) + 1; }

    static int passOn(int depth, int i) { return depth == 0 ? BOXES[i & 1].value : passOn(depth - 1, i) + 1; }

    static int byRoute(int route, int i) {
        if (route <= 1) return BOXES[i & 1].value;
        return (route & 1) == 0 ? byRoute(route >> 1, i) + 1 : byRoute(route >> 1, i) + 2;
    }

    // Whether there is a message differs between the VMs, so that stays out of the checksum.
    static long read(int count, IntUnaryOperator work) {
        return keep(count, i -> {
            try {
                return work.applyAsInt(i);
            } catch (RuntimeException e) {
                message = e.getMessage();
                return 2;
            }
        });
    }

    public static void main(String[] args) throws Throwable {
        Cases cases = new Cases(args);
        cases.time("null", 600_000, count -> keep(count, i -> BOXES[i & 1].value));
        cases.time("index", 600_000, count -> keep(count, i -> NUMBERS[i & 1]));
        cases.time("any-index", 600_000, count -> keep(count, i -> NUMBERS[i * (i & 1)]));
        cases.time("division", 600_000, count -> keep(count, i -> 7 / (i & 1)));
        cases.time("cast", 600_000, count -> keep(count, i -> ((String) THINGS[i & 1]).length()));
        cases.time("passed-on", 300_000, count -> keep(count, i -> passOn(5, i)));
        cases.time("any-stack", 100_000, count -> keep(count, i -> byRoute(256 | i >> 1 & 255, i)));
        cases.time("null-message", 300_000, count -> read(count, i -> BOXES[i & 1].value));
        cases.time("index-message", 300_000, count -> read(count, i -> NUMBERS[i & 1]));
        cases.time("deep", 100_000, count -> at(100, count));
    }
}
