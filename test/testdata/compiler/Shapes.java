import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.function.IntUnaryOperator;

/** Each method is a kind of code that one optimisation is for. */
public class Shapes {
    static final int LIMIT = Integer.parseInt("7");
    static final VarHandle COUNT;
    static {
        try {
            COUNT = MethodHandles.lookup().findVarHandle(Shapes.class, "count", int.class);
        } catch (ReflectiveOperationException e) {
            throw new AssertionError(e);
        }
    }

    int count, scale = 3;

    static int constants(int x) { return x + LIMIT * 6; }
    static int repeats(Shapes s, int x) { return (s.scale * x) ^ (s.scale * x + 1); }
    static int handle(Shapes s) { return (int) COUNT.getAndAdd(s, 1); }
    static int lambda(int x) { IntUnaryOperator f = y -> y + x; return f.applyAsInt(5); }
    static void vectors(int[] a, int[] b, Shapes s) { for (int i = 0; i < a.length; i++) a[i] += b[i] * s.scale; }
    static void counters(int[] a, int[] b, int to) { for (int i = 0; i < 90; i++) a[to++] = b[i + 2]; }
    static void buffer(ByteBuffer b) { for (int i = 0; i < 400; i += 4) b.putInt(i, b.getInt(i) + 1); }
    static double ordered(double[] a) { double sum = 0; for (double d : a) sum += d; return sum; }
    static int unread(int[] a) { return Arrays.copyOf(a, 24).length; }
    static void fences(int n) { for (int i = 0; i < n; i++) VarHandle.fullFence(); }

    public static void main(String[] args) {
        Shapes s = new Shapes();
        int[] a = new int[100], b = new int[100];
        double[] d = new double[100];
        ByteBuffer direct = ByteBuffer.allocateDirect(400).order(ByteOrder.nativeOrder());
        long sum = 0;
        for (int i = 0; i < 10_000; i++) {
            vectors(a, b, s);
            counters(a, b, i & 3);
            buffer(direct);
            unread(a);
            fences(a.length);
            sum += constants(i) + repeats(s, i) + handle(s) + lambda(i) + (long) ordered(d);
        }
        System.out.println(sum);
    }
}
