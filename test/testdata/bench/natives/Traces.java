import java.io.*;
import java.util.function.LongSupplier;

// Exceptions and stack walks, at the usual depth of a framework and at a depth that grows with the size.
public class Traces {
    static long at(int depth, LongSupplier work) { return depth == 0 ? work.getAsLong() : at(depth - 1, work) + 1; }

    static long repeat(int count, int depth, LongSupplier work) {
        return at(depth, () -> {
            long sum = 0;
            for (int i = 0; i < count; i++) sum += work.getAsLong();
            return sum;
        });
    }

    static long caught(int depth) {
        try {
            return at(depth, () -> { throw new IllegalStateException(); });
        } catch (IllegalStateException e) {
            return 1;
        }
    }

    public static void main(String[] args) throws Throwable {
        Cases cases = new Cases(args);
        StackWalker walker = StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE);
        cases.time("throw", 6000, count -> repeat(count, 50, () -> caught(50)));
        cases.time("stack-trace", 2000, count -> repeat(count, 100, () -> new Exception().getStackTrace()[50].getLineNumber()));
        cases.time("print-trace", 700, count -> repeat(count, 100, () -> {
            StringWriter text = new StringWriter();
            new Exception(new Error()).printStackTrace(new PrintWriter(text));
            return text.toString().indexOf("Traces.at");
        }));
        cases.time("walk-all", 1000, count -> repeat(count, 100, () -> walker.walk(frames -> frames.filter(f -> f.getMethodName().equals("at")).count())));
        cases.time("walk-deep", 500, count -> repeat(100, count, () -> walker.walk(frames -> frames.count())));
        cases.time("caller", 20_000, count -> repeat(count, 100, () -> walker.getCallerClass().getName().length()));
    }
}
