import java.nio.ByteBuffer;

// JNI: calls, callbacks, fields, arrays and strings. foreign.c is the other half.
public class Foreign {
    long pointer = 3;

    static native int add(int a, int b);
    native long readPointer();
    native long callBack(int times);
    native long callBackFromThread(int times);
    synchronized native long readLocked();
    native long lookUpAndRead();
    static native int keepGlobally(Object object);
    static native long sumRegion(int[] array);
    static native long sumElements(int[] array);
    static native long sumCritical(int[] array);
    static native String echo(String text);
    static native int unitAt(String text, int index);
    static native byte[] newBytes(int length);
    static native ByteBuffer wrap();

    int twice(int value) { return 2 * value; }

    interface Step { long take(int i); }

    static Cases.Work repeated(Step step) {
        return count -> {
            long sum = 0;
            for (int i = 0; i < count; i++) sum += step.take(i);
            return sum;
        };
    }

    public static void main(String[] args) throws Throwable {
        System.loadLibrary("foreign");
        Cases cases = new Cases(args);
        Foreign object = new Foreign();
        int[] array = java.util.stream.IntStream.range(0, 64).toArray();
        cases.time("calls", 2_000_000, repeated(i -> add(i, 1)));
        cases.time("fields", 1_000_000, repeated(i -> object.readPointer()));
        cases.time("callbacks", 300_000, object::callBack);
        cases.time("attached", 300_000, object::callBackFromThread);
        cases.time("synchronized", 1_000_000, repeated(i -> object.readLocked()));
        cases.time("look-ups", 50_000, repeated(i -> object.lookUpAndRead()));
        cases.time("globals", 300_000, repeated(i -> keepGlobally(object)));
        cases.time("arrays", 100_000, repeated(i -> sumRegion(array) + sumElements(array) + sumCritical(array)));
        cases.time("strings", 150_000, repeated(i -> echo("select name from people where id = ?").length()));
        cases.time("other-scripts", 100_000, repeated(i -> echo("select \u540d\u524d from caf\u00e9s where id = ?").length()));
        cases.time("string-regions", 10_000, count -> {
            String text = "abcdefghij".repeat(count);
            return repeated(i -> unitAt(text, i)).run(count);
        });
        cases.time("new-objects", 100_000, repeated(i -> newBytes(32).length + wrap().capacity()));
    }
}
