// vm: -Xmx64m

import java.io.InputStream;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.ref.Reference;
import java.lang.ref.WeakReference;
import java.util.function.IntUnaryOperator;
import java.util.function.Supplier;

/** What keeps a class loaded besides its instances, and compiled code that outlives a class that it inlined. */
public class UnloadingInUse {
    public static class Plugin implements IntUnaryOperator, Supplier<Throwable> {
        static final int[] TABLE = {3, 5, 7, 11};

        public int applyAsInt(int x) {
            return x * 31 + TABLE[x & 3];
        }

        public Throwable get() {
            return new Error();
        }

        public static String running(int turns) {
            int sum = 0;
            for (int i = 0; i < turns; i++) {
                if (i % (turns / 3) == 0) System.gc();
                sum += TABLE[i & 3];
            }
            return "sum " + sum;
        }
    }

    public static class WithLambda implements Supplier<String> {
        public String get() {
            IntUnaryOperator twice = x -> 2 * x;
            return "twice " + twice.applyAsInt(21);
        }
    }

    static class Loader extends ClassLoader {
        Loader delegate;

        Class<?> define(String name) throws Exception {
            byte[] b = bytesOf(name);
            return defineClass(name, b, 0, b.length);
        }

        @Override
        protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
            return delegate != null ? delegate.loadClass(name) : super.loadClass(name, resolve);
        }
    }

    static final String PLUGIN = "UnloadingInUse$Plugin";
    static Object held;
    static Reference<Object> watched;

    static byte[] bytesOf(String name) throws Exception {
        try (InputStream in = UnloadingInUse.class.getResourceAsStream("/" + name + ".class")) {
            return in.readAllBytes();
        }
    }

    static Class<?> watch(Class<?> c) {
        watched = new WeakReference<>(c);
        return c;
    }

    @SuppressWarnings("unchecked")
    static <T> T make(Class<?> c) throws Exception {
        return (T) c.getConstructor().newInstance();
    }

    static Class<?> hidden(MethodHandles.Lookup.ClassOption... options) throws Exception {
        return watch(MethodHandles.lookup().defineHiddenClass(bytesOf(PLUGIN), true, options).lookupClass());
    }

    static boolean unloads(int tries) throws Exception {
        for (int i = 0; i < tries && !watched.refersTo(null); i++) {
            System.gc();
            Thread.sleep(5);
        }
        return watched.refersTo(null);
    }

    interface Step {
        Object run() throws Throwable;
    }

    static void holds(String label, Step make, Step use) throws Throwable {
        held = make.run();
        System.out.println(label + ": kept " + !unloads(2) + ", " + use.run());
        held = null;
        System.out.println("  then unloaded " + unloads(200));
    }

    static int drive(IntUnaryOperator op, int x) {
        return op.applyAsInt(x);
    }

    static int heat(int x) throws Exception {
        IntUnaryOperator op = make(watch(new Loader().define(PLUGIN)));
        for (int i = 0; i < 200_000; i++) x = drive(op, x);
        return x;
    }

    @SuppressWarnings("unchecked")
    public static void main(String[] args) throws Throwable {
        holds("a stack trace", () -> UnloadingInUse.<Supplier<Throwable>>make(watch(new Loader().define(PLUGIN))).get(),
                () -> ((Throwable) held).getStackTrace()[0].getMethodName());
        holds("an initiating loader", () -> {
            Loader initiating = new Loader();
            initiating.delegate = new Loader();
            watch(initiating.delegate.define(PLUGIN));
            Class.forName(PLUGIN, false, initiating);
            initiating.delegate = null;
            return initiating;
        }, () -> Class.forName(PLUGIN, true, (Loader) held) == watched.get());
        holds("a hidden class's instance", () -> make(hidden()), () -> ((IntUnaryOperator) held).applyAsInt(1));
        holds("call sites", () -> {
            Supplier<String> s = make(watch(new Loader().define("UnloadingInUse$WithLambda")));
            s.get();
            return s;
        }, () -> ((Supplier<String>) held).get());
        holds("a method handle",
                () -> MethodHandles.lookup().findStatic(hidden(), "running", MethodType.methodType(String.class, int.class)),
                () -> (String) ((MethodHandle) held).invokeExact(900_000));

        hidden(MethodHandles.Lookup.ClassOption.STRONG);
        System.out.println("a strong hidden class: kept " + !unloads(2));

        int x = 1;
        for (int round = 0; round < 6; round++) {
            x = heat(x);
            System.out.println("after inlining: " + x + ", unloaded " + unloads(200));
        }
    }
}
