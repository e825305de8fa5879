import java.lang.reflect.*;
import java.nio.ByteBuffer;
import java.util.*;
import java.util.concurrent.*;

/** Calls natives.c, which uses each family of JNI functions. */
public class Natives {
    static class Base {
        String who() { return "base"; }
    }

    static class Fields extends Base {
        boolean z; byte b = -2; char c = 'x'; short s = -3; int i = 4; volatile long j = 1L << 40; float f = 1.5f; double d = 2.5;
        Object o;
        static double shared = 8;

        Fields() {}
        Fields(float f, String o) { this.f = f; this.o = o; }
        String who() { return "derived"; }
        public String toString() { return Arrays.asList(z, b, c, s, i, j, f, d, o, shared).toString(); }
    }

    static native double many(int a, double b, long c, float d, byte e, double f, short g, double h, char i, double j, boolean k,
            double l, int m, double n, int o, double p, int q, float r, Object s, double t);
    static native byte narrow(int x);
    static native float narrow(float[] x, String _unused);
    static native int caf\u00e9_name();
    static native int registered(int x);
    static native void unregister();
    static native void missing();
    static native Object[] calls(Fields receiver);
    static native void fields(Fields target);
    static native String strings(String s);
    static native Object[] arrays(int[] ints, double[] doubles);
    static native String failing(int how);
    static native String references(Object kept);
    static native ByteBuffer buffers(ByteBuffer direct, ByteBuffer onHeap);
    static native Object[] reflect(Method method, Field field);
    static native Class<?> define(ClassLoader loader, byte[] bytes);
    static native void attach(Runnable task);
    static native int recurse(int depth);
    static native int recurseWidely(int bytes);
    static native void onSmallStack(Runnable task);
    static native void atThreadExit(Runnable task);
    static native String decode(byte[] bytes, boolean throwing);
    static native boolean staysOnItsThread(Runnable blocking);
    static native void blockUntilReleased(Runnable entered);
    static native void release();
    native boolean locked();
    synchronized native int[] countOwn(boolean throwing);
    static synchronized native int[] countShared(Natives counter, boolean throwing);

    int count;

    /** Calls often enough to be compiled, while other threads compete for the monitor. */
    static int countTogether(java.util.function.BiFunction<Natives, Boolean, int[]> counting) throws InterruptedException {
        Natives counter = new Natives();
        List<Thread> threads = new ArrayList<>();
        for (int t = 0; t < 3; t++) threads.add(new Thread(() -> {
            for (int i = 1; i <= 10_000; i++) {
                try {
                    if (counting.apply(counter, i % 500 == 0).length != 8) throw new AssertionError();
                } catch (IllegalStateException e) {
                    if (Thread.holdsLock(counter) || Thread.holdsLock(Natives.class)) throw new AssertionError();
                }
            }
        }));
        threads.forEach(Thread::start);
        for (Thread thread : threads) thread.join();
        return counter.count;
    }

    static String describe(boolean z, byte b, char c, short s, int i, long j, float f, double d, Object o) {
        return Arrays.asList(z, b, c, s, i, j, f, d, o).toString();
    }

    static float half(float x) { return x / 2; }

    static int again(int depth) { return 1 + recurse(depth - 1); }

    static List<Integer> decodeMalformed() {
        byte[] odd = HexFormat.of().parseHex("417f80bfc0c2c3c4dfe0e2eda0b0eff09ff8ff");
        Random random = new Random(1);
        List<Integer> hashes = new ArrayList<>();
        for (int i = 0; i < 300; i++) {
            byte[] bytes = new byte[i % 50 == 0 ? 1500 : i % 8];
            for (int j = 0; j < bytes.length; j++) bytes[j] = odd[random.nextInt(odd.length)];
            try {
                hashes.add(decode(bytes, i % 7 == 0).hashCode());
            } catch (IllegalStateException e) {
                hashes.add(e.getMessage().hashCode());
            }
        }
        return hashes;
    }

    static void collect() { System.gc(); }

    static void show(String label, Callable<Object> step) {
        Object result;
        try {
            result = step.call();
        } catch (Throwable e) {
            result = e instanceof LinkageError || e instanceof StackOverflowError ? e.getClass() : e;
        }
        System.out.println(label + " " + Arrays.deepToString(new Object[] {result}));
    }

    /** Defines far more classes than a small metaspace holds, and keeps them. */
    static int defineMany() throws Exception {
        System.loadLibrary("natives");
        byte[] bytes = Natives.class.getResourceAsStream("Natives.class").readAllBytes();
        List<Class<?>> kept = new ArrayList<>();
        while (kept.size() < 5000) kept.add(define(new ClassLoader() {}, bytes));
        return kept.size();
    }

    public static void main(String[] args) throws Exception {
        if (args.length > 0) {
            show("many classes", Natives::defineMany);
            return;
        }
        show("before loading", () -> narrow(1));
        show("no library", () -> { System.loadLibrary("absent"); return null; });
        System.loadLibrary("natives");
        show("many", () -> many(1, 2, 3, 4, (byte) -5, 6, (short) -7, 8, '\uffff', 10, true, 12, 13, 14, 15, 16, 17, 18, "", 20));
        show("overloads", () -> List.of(narrow(0x1f0), narrow(new float[] {2.25f}, null), caf\u00e9_name()));
        show("registered", () -> registered(20));
        show("unregistered", () -> { unregister(); return registered(20); });
        show("missing", () -> { missing(); return null; });
        show("calls", () -> calls(new Fields()));
        show("fields", () -> { Fields f = new Fields(); fields(f); return f; });
        show("strings", () -> strings("a\0\u00e9\u20ac\ud83d\ude00").chars().mapToObj(Integer::toHexString).toList());
        show("arrays", () -> arrays(new int[] {1, 2, 3, 4}, new double[] {0.5, 1.5}));
        for (int how = 0; how < 9; how++) {
            int way = how;
            show("failing", () -> failing(way));
        }
        show("references", () -> references(new StringBuilder("kept")));
        show("buffers", () -> buffers(ByteBuffer.allocateDirect(7).put((byte) 9), ByteBuffer.allocate(1)).getInt());
        show("reflect", () -> reflect(Natives.class.getDeclaredMethod("half", float.class), Fields.class.getDeclaredField("shared")));
        show("define", () -> define(new ClassLoader() {}, Natives.class.getResourceAsStream("Natives$Base.class").readAllBytes()));
        show("locked", () -> new Natives().locked());
        show("synchronized", () -> List.of(countTogether(Natives::countOwn), countTogether(Natives::countShared)));
        show("recursion", () -> recurse(300));
        show("endless recursion", () -> recurse(-1));
        show("endless recursion with large frames", () -> recurseWidely(16_000));
        onSmallStack(() -> {
            show("recursion on a small stack", () -> recurse(20));
            show("endless recursion on a small stack", () -> recurse(-1));
        });
        Thread roomy = new Thread(null, () -> show("deep recursion", () -> recurse(2500)), "roomy", 32 << 20);
        roomy.start();
        roomy.join();
        show("destructors", () -> {
            CountDownLatch ran = new CountDownLatch(2);
            new Thread(() -> atThreadExit(ran::countDown)).start();
            return ran.await(1, TimeUnit.MINUTES);
        });
        for (int length : new int[] {240, 241}) show("library name", () -> System.mapLibraryName("\u20ac".repeat(length)).length());
        show("malformed text", Natives::decodeMalformed);
        attach(() -> {
            System.gc();
            show("attached", () -> List.of(Thread.currentThread().getName(), Thread.currentThread().isDaemon(), narrow(3)));
        });

        Semaphore entered = new Semaphore(0);
        Thread blocked = new Thread(() -> blockUntilReleased(entered::release));
        blocked.start();
        entered.acquire();
        System.gc();
        release();
        blocked.join();

        ExecutorService pool = Executors.newFixedThreadPool(4);
        Callable<Boolean> task = () -> staysOnItsThread(() -> java.util.concurrent.locks.LockSupport.parkNanos(new byte[100_000].length));
        for (Future<Boolean> stayed : pool.invokeAll(Collections.nCopies(4, task))) show("stayed", stayed::get);
        pool.shutdown();
    }
}
