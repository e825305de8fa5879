import java.io.Serializable;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Modifier;
import java.util.*;
import java.util.concurrent.Callable;
import java.util.function.*;

/** Every form of lambda, concatenation and record, whether the VM links it or the library does. */
public class CallSites {
    interface Wide { String of(boolean z, byte b, char c, short s, int i, long j, float f, double d, int[] a); }
    interface Marked extends Supplier<String>, Serializable {}
    interface Greeter {
        Object TRACE = say("Greeter is initialised");
        String greet();
        private String secret() { return "secret " + greet(); }
        default Supplier<String> later() { return this::secret; }
        static String plain() { return "plain"; }
    }
    static class Base { protected String who() { return "base"; } }
    static class Inner extends Base {
        private final long value;
        private Inner(long value) { this.value = value; }
        private long value() { return value; }
        @Override protected String who() { return "inner"; }
        Supplier<String> above() { return super::who; }
    }
    static class Late {
        static { say("Late is initialised"); }
        static int get() { return 7; }
    }

    static Object say(Object what) { System.out.println(what); return what; }
    static long twice(long x) { return 2 * x; }
    static double half(double x) { return x / 2; }
    static String show(Object x) { return x.getClass().getSimpleName() + " " + x; }
    static String number(Number x) { return show(x); }
    static int count(String... all) { return all.length; }
    @SuppressWarnings("unchecked") static <T> T anything(Object x) { return (T) x; }

    static void fails(Runnable action) {
        try {
            action.run();
            say("no failure");
        } catch (RuntimeException e) {
            say(e.getClass().getName() + " in " + e.getStackTrace()[0].getMethodName().replaceAll("\\d", ""));
        }
    }

    static void describe(Object lambda) {
        Class<?> c = lambda.getClass();
        List<String> parts = new ArrayList<>();
        for (var m : c.getDeclaredMethods()) parts.add(Modifier.toString(m.getModifiers()) + " " + m.getName());
        for (var f : c.getDeclaredFields()) parts.add(Modifier.toString(f.getModifiers()) + " " + f.getType() + " " + f.getName());
        for (var k : c.getDeclaredConstructors()) parts.add(Modifier.toString(k.getModifiers()) + " " + Arrays.toString(k.getParameterTypes()));
        Collections.sort(parts);
        say(List.of(c.getName().matches(Runtime.version().feature() < 21 ? "CallSites..Lambda.\\d+/0x.*" : "CallSites..Lambda/0x.*"), c.isHidden(),
            c.isSynthetic(), c.getModifiers(), c.getNestHost(), c.getProtectionDomain() == CallSites.class.getProtectionDomain(),
            Arrays.toString(c.getInterfaces()), parts));
    }

    static void conversions() {
        say(((IntToLongFunction) CallSites::twice).applyAsLong(Integer.MAX_VALUE));
        say(((IntToDoubleFunction) CallSites::half).applyAsDouble(-3));
        say(((LongToDoubleFunction) CallSites::half).applyAsDouble(5));
        say(((Function<Long, Long>) CallSites::twice).apply(4L));
        say(((Function<Integer, Object>) CallSites::twice).apply(4).getClass());
        say(((IntFunction<String>) CallSites::show).apply(1) + ((DoubleFunction<String>) CallSites::number).apply(1));
        say(((Function<Character, Boolean>) Character::isDigit).apply('1'));
        say(((ToLongFunction<String>) String::length).applyAsLong("four"));
        say(((ToDoubleFunction<String>) String::length).applyAsDouble("four"));
        say(((ToIntFunction<String>) Integer::valueOf).applyAsInt("12"));
        say(((ToIntFunction<Object>) CallSites::<Integer>anything).applyAsInt(13));
        say(((BiFunction<String, String, Integer>) CallSites::count).apply("a", "b"));
        ((LongConsumer) CallSites::twice).accept(1);
        ((Consumer<String>) String::length).accept("");
        Function<Object, Object> raw = anything((Function<Long, Long>) CallSites::twice);
        fails(() -> raw.apply("text"));
        fails(() -> raw.apply(null));
        fails(() -> ((Function<String, Integer>) String::length).apply(null));
        fails(() -> ((UnaryOperator<String>) s -> s.substring(1 / s.length())).apply(""));
    }

    static void kinds() throws Exception {
        Inner inner = ((LongFunction<Inner>) Inner::new).apply(1L << 40);
        say(((ToLongFunction<Inner>) Inner::value).applyAsLong(inner) + " " + ((LongSupplier) inner::value).getAsLong());
        say(((Function<Base, String>) Base::who).apply(inner) + " " + inner.above().get());
        say(((IntFunction<int[]>) int[]::new).apply(3).length + " " + ((UnaryOperator<int[]>) int[]::clone).apply(new int[2]).length);
        ArrayList<String> list = ((Supplier<ArrayList<String>>) ArrayList::new).get();
        ((Consumer<String>) list::add).accept("x");
        say(((Function<List<String>, String>) List::toString).apply(list) + ((ToIntFunction<ArrayList<String>>) Collection::size).applyAsInt(list));
        say("before Greeter");
        Greeter greeter = () -> "hello";
        say(greeter.later().get() + " " + ((Callable<String>) Greeter::plain).call());
        IntSupplier late = Late::get;
        say("before Late");
        say(late.getAsInt());
        say(((Supplier<MethodHandles.Lookup>) MethodHandles::lookup).get().lookupClass().getNestHost());
        Marked marked = () -> "marked";
        say(marked.get());
        long j = list.size();
        double d = j / 4.0;
        byte b = (byte) -j;
        Wide wide = (z, b2, c, s, i, j2, f, d2, a) -> "" + j + d + b + z + b2 + c + s + i + j2 + f + d2 + a.length;
        say(wide.of(true, (byte) 2, 'c', (short) -4, 5, 6, 7.5f, 8.25, new int[9]));
        describe(wide);
        describe(late);
        Set<Object> plain = new HashSet<>(), capturing = new HashSet<>();
        for (int i = 0; i < 3; i++) {
            plain.add((Runnable) () -> {});
            capturing.add((LongSupplier) () -> j);
        }
        say(plain.size() + " " + capturing.size());
    }

    static String join(boolean z, byte b, char c, short s, int i, long j, float f, double d, String t, Integer boxed, Character letter) {
        return "\0é" + z + b + "€" + c + s + i + " " + j + f + d + t + boxed + letter + "\uD83D";
    }

    static void concatenations() {
        Set<String> results = new TreeSet<>();
        boolean allNew = true;
        String empty = "";
        for (int i = 0; i < 1000; i++) {
            results.add(join(true, (byte) -1, '\u0100', (short) -2, Integer.MIN_VALUE, Long.MIN_VALUE, 0.1f, -0.0, null, null, 'x'));
            results.add(join(false, (byte) 1, '\1', (short) 2, 3, 4, Float.NaN, 1e10, "t".repeat(2000), 5, null).replace("tt", ""));
            results.add("\1" + empty + "\2");
            allNew &= empty + empty != empty;
        }
        for (String result : results) say(Arrays.toString(result.chars().toArray()));
        say(allNew);
        say("of an object: " + new Object() {
            @Override public String toString() { return null; }
        });
    }

    record Empty() {}
    record All(boolean z, byte b, char c, short s, int i, long j, float f, double d, String t, List<?> é) {}
    record Pair(Object first, Object second) {}
    record Loud(String name) {
        @Override public boolean equals(Object other) { return say("equals " + name) != null; }
        @Override public int hashCode() { return say("hashCode " + name).hashCode(); }
        @Override public String toString() { return say("toString " + name) == null ? "" : null; }
    }

    static All all(int changed) {
        return new All(changed != 0, (byte) (changed == 1 ? 1 : -1), changed == 2 ? 'a' : 'z', (short) (changed == 3 ? 1 : -3), changed == 4 ? 1 : 4,
            changed == 5 ? 1L << 32 : 0, changed == 6 ? 0f : Float.NaN, changed == 7 ? 0.0 : -0.0, changed == 8 ? "t" : null, List.of(changed == 9));
    }

    static void records() {
        say(List.of(new Empty(), new Empty().hashCode(), new Empty().equals(new Empty()), new Empty().equals(null), new Empty().equals("")));
        for (int i = -1; i < 10; i++) say(all(i).toString().replace('é', 'e') + " " + all(i).hashCode() + " " + all(i).equals(all(-1)));
        Pair pair = new Pair(new Loud("a"), new Loud("b"));
        say(List.of(pair.toString(), pair.hashCode(), pair.equals(new Pair(new Loud("c"), new Loud("d"))), pair.equals(pair)));
        record Local(char[] letters) {}
        say(new Local(new char[] {'x'}).toString().startsWith("Local[letters=[C@"));
    }

    public static void main(String[] args) throws Exception {
        conversions();
        kinds();
        concatenations();
        records();
    }
}
