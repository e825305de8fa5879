import java.lang.annotation.*;
import java.lang.invoke.*;
import java.lang.ref.*;
import java.lang.reflect.*;
import java.nio.*;
import java.security.*;
import java.util.*;
import java.util.concurrent.locks.LockSupport;
import javax.security.auth.Subject;

/** Prints what the VM's natives answer in their corners. Every JVM must print the same. */
public class Natives {
    @Retention(RetentionPolicy.RUNTIME)
    @interface Tag {
        String text() default "none";

        long number() default 1L << 40;
    }

    sealed interface Shape permits Square {
        default int corners() {
            return 4;
        }
    }

    record Square(@Tag(text = "side") int side, List<String> notes) implements Shape {}

    static class Counter {
        static long total = 5;
        volatile int count;

        private static double scale(double by) {
            return by * 2;
        }
    }

    static class Isolated extends ClassLoader {
        Isolated() {
            super("isolated", Natives.class.getClassLoader());
        }

        Class<?> copy(Class<?> c) throws Exception {
            try (var in = c.getResourceAsStream(c.getName() + ".class")) {
                byte[] bytes = in.readAllBytes();
                return defineClass(null, bytes, 0, bytes.length);
            }
        }
    }

    static class Broken {
        static int number = Integer.parseInt("x");
    }

    public static class Token {}

    public static class Taker {
        public static String take(Token token) {
            return "taken";
        }
    }

    public static class Giver {
        public static String give() {
            return Taker.take(null);
        }
    }

    interface Probe {
        Object run() throws Throwable;
    }

    static void show(String label, Probe probe) {
        Object result;
        try {
            result = probe.run();
        } catch (Throwable e) {
            result = e + (e.getCause() == null ? "" : " <- " + e.getCause().getClass());
        }
        System.out.println(label + ": " + Arrays.deepToString(new Object[] {result}));
    }

    static Probe copying(Object source, int from, Object target, int to, int count) {
        return () -> {
            System.arraycopy(source, from, target, to, count);
            return target;
        };
    }

    static void arrays() {
        show("overlap", () -> {
            int[] a = new int[200_000];
            for (int i = 0; i < a.length; i++) a[i] = i;
            System.arraycopy(a, 0, a, 3, a.length - 3);
            System.arraycopy(a, 1, a, 0, a.length - 1);
            return Arrays.hashCode(a);
        });
        show("kinds", copying(new int[1], 0, new long[1], 0, 1));
        show("not an array", copying("", 0, new long[1], 0, 1));
        show("negative", copying(new char[2], 0, new char[2], -1, 1));
        show("overflow", copying(new String[2], 1, new String[2], 0, Integer.MAX_VALUE));
        show("element", copying(new Object[] {"a", 1}, 0, new String[2], 0, 2));
        show("unrelated", copying(new Integer[] {1}, 0, new String[1], 0, 1));
        show("widen", () -> Array.getFloat(new long[] {Long.MAX_VALUE}, 0));
        show("widen char", () -> Array.getLong(new char[] {0xffff}, 0));
        show("widen byte", () -> Array.getShort(new byte[] {-3}, 0));
        show("char to short", () -> Array.getShort(new char[1], 0));
        show("byte to char", () -> Array.getChar(new byte[1], 0));
        show("index", () -> Array.get(new int[0], 0));
        show("nested", () -> Array.newInstance(int[].class, 2, 1));
        show("of void", () -> Array.newInstance(void.class, 1));
        show("swap", () -> {
            ByteBuffer direct = ByteBuffer.allocateDirect(40_000).order(ByteOrder.BIG_ENDIAN);
            int[] values = new int[10_000];
            Arrays.setAll(values, i -> i * 31);
            direct.asIntBuffer().put(values);
            return direct.hashCode();
        });
    }

    static void classes() {
        show("slash", () -> Class.forName("java/lang/String"));
        show("missing", () -> Class.forName("no.Such"));
        show("missing in boot", () -> Class.forName("no.Such", false, null));
        show("array", () -> Class.forName("[[Ljava.lang.String;"));
        show("modifiers", () -> List.of(Square.class.getModifiers(), Square[].class.getModifiers(), int.class.getModifiers()));
        show("permitted", () -> Shape.class.getPermittedSubclasses());
        show("components", () -> Square.class.getRecordComponents()[1].getGenericType());
        show("annotation", () -> Square.class.getRecordComponents()[0].getAnnotation(Tag.class).number());
        show("parameters", () -> Square.class.getDeclaredConstructors()[0].getParameters());
        show("enclosing", () -> new Object() {}.getClass().getEnclosingMethod().getName());
        show("nest", () -> Square.class.getNestMembers().length);
        show("module", () -> List.of(int.class.getModule(), Object[].class.getModule(), String.class.getPackage()));
        show("assertions", () -> List.of(Natives.class.desiredAssertionStatus(), Counter.class.desiredAssertionStatus()));
        show("initialiser", () -> new Broken());
        show("initialiser again", () -> new Broken());
        show("constraint", () -> {
            Isolated loader = new Isolated();
            Taker.take(new Token());
            Object given = loader.copy(Giver.class).getMethod("give").invoke(null);
            try {
                return loader.copy(Token.class);
            } catch (LinkageError e) {
                return given + ", then " + e.getClass();
            }
        });
    }

    static void calls() throws Exception {
        Method scale = Counter.class.getDeclaredMethod("scale", double.class);
        show("widened argument", () -> scale.invoke(null, 'a'));
        show("wrong argument", () -> scale.invoke(null, true));
        show("too few", () -> scale.invoke(null));
        show("thrown", () -> Integer.class.getMethod("parseInt", String.class).invoke(null, "x"));
        show("generated accessor", () -> {
            double sum = 0;
            for (int i = 0; i < 40; i++) sum += (Double) scale.invoke(null, i);
            return sum;
        });
        MethodHandles.Lookup lookup = MethodHandles.lookup();
        MethodType toInt = MethodType.methodType(int.class);
        show("default", () -> lookup.findVirtual(Square.class, "corners", toInt).invoke(new Square(1, null)));
        show("not static", () -> lookup.findStatic(Square.class, "side", toInt));
        show("absent", () -> lookup.findVirtual(Square.class, "area", toInt));
        show("static field", () -> lookup.findStaticVarHandle(Counter.class, "total", long.class).getAndAdd(2L));
        show("exchange", () -> lookup.findVarHandle(Counter.class, "count", int.class).compareAndExchange(new Counter(), 1, 2));
        show("call site", () -> {
            MutableCallSite site = new MutableCallSite(MethodHandles.constant(int.class, 1));
            MethodHandle invoker = site.dynamicInvoker();
            site.setTarget(MethodHandles.constant(int.class, 2));
            return invoker.invoke();
        });
    }

    static Object descend(int depth) {
        if (depth > 0) return descend(depth - 1);
        return StackWalker.getInstance().walk(frames -> frames.skip(39).limit(4).map(Object::toString).toList());
    }

    @SuppressWarnings("removal")
    static void stacks() {
        show("walk", () -> descend(40));
        show("caller", () -> StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE).getCallerClass());
        show("null", () -> (new Counter[1])[0].count);
        show("subject", () -> {
            Subject subject = new Subject();
            PrivilegedAction<Subject> current = () -> Subject.getSubject(AccessController.getContext());
            return Subject.doAs(subject, current) == subject;
        });
    }

    static void threads() {
        show("unowned", () -> {
            new Object().wait();
            return null;
        });
        show("interrupted", () -> {
            Thread.currentThread().interrupt();
            Thread.sleep(0);
            return null;
        });
        show("parked", () -> {
            Thread thread = new Thread(() -> {
                while (!Thread.interrupted()) LockSupport.parkNanos(Long.MAX_VALUE);
            });
            thread.start();
            while (thread.getState() != Thread.State.TIMED_WAITING) Thread.yield();
            String top = Thread.getAllStackTraces().get(thread)[0].getMethodName();
            thread.interrupt();
            thread.join();
            return List.of(top, thread.getStackTrace().length, Thread.currentThread().getThreadGroup().activeCount());
        });
        show("queued", () -> {
            ReferenceQueue<Object> queue = new ReferenceQueue<>();
            WeakReference<Object> weak = new WeakReference<>(new Object(), queue);
            System.gc();
            return queue.remove() == weak && weak.refersTo(null);
        });
    }

    public static void main(String[] args) throws Exception {
        arrays();
        classes();
        calls();
        stacks();
        threads();
    }
}
