// vm: -Xbatch -Xmn1m
import java.lang.reflect.Array;
import java.math.BigInteger;
import java.nio.CharBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Random;

/** The routines that compiled code has its own forms of, at every small size and offset. */
public class BulkRoutines {
    static final Random random = new Random(5);

    interface Trial { long run(int size) throws Exception; }

    static void repeat(String name, Trial trial) {
        long sum = 0;
        for (int i = 0; i < 12_000; i++) {
            try {
                sum = sum * 31 + trial.run(i % 3000 == 2999 ? 70_000 : i % 90);
            } catch (Exception e) {
                sum = sum * 31 + e.getClass().getName().hashCode();
            }
        }
        System.out.println(name + " " + sum);
    }

    static byte[] bytes(int size) {
        byte[] b = new byte[size];
        random.nextBytes(b);
        return b;
    }

    static int[] ints(int size) {
        int[] a = new int[size];
        for (int i = 0; i < size; i++) a[i] = random.nextInt();
        return a;
    }

    static char[] text(int size) {
        char[] c = new char[size];
        for (int i = 0; i < size; i++) c[i] = (char) ('a' + random.nextInt(26));
        if (size > 0 && random.nextInt(3) == 0) c[random.nextInt(size)] = random.nextBoolean() ? '\u00e9' : '\u0416';
        return c;
    }

    static int upTo(int most) { return random.nextInt(most + 1); }

    static void shift(int[] from, int start, int[] to, int at, int count) {
        for (int i = 0; i < count; i++) to[at + i] = from[start + i] * 3 + i;
    }

    static class Cell implements Cloneable {
        byte b; long l; String text;

        Cell set(int n) { b = (byte) -n; l = n * 5L; text = "n" + n; return this; }

        @Override public Cell clone() throws CloneNotSupportedException { return (Cell) super.clone(); }
    }

    static Object[] old = new Object[3000];

    public static void main(String[] args) {
        repeat("copy bytes", n -> {
            byte[] b = bytes(n);
            System.arraycopy(b, upTo(n / 3), b, upTo(n / 3), upTo(n - n / 4));
            return Arrays.hashCode(b);
        });
        repeat("copy any", n -> {
            Object from = (n & 1) == 0 ? ints(n) : text(n), to = (n & 7) == 7 ? new long[n] : (n & 1) == 0 ? ints(n) : new char[n];
            System.arraycopy(from, upTo(n / 2), to, upTo(n / 2), upTo(n / 2));
            return Arrays.deepHashCode(new Object[] {to});
        });
        repeat("copy checked", n -> {
            Object[] from = new Object[n];
            for (int i = 0; i < n; i++) from[i] = upTo(9) == 0 ? null : upTo(200) == 0 ? "text" : upTo(1) == 0 ? (Object) (i + 200) : (Object) (double) i;
            Number[] to = new Number[n];
            try {
                System.arraycopy(from, 0, to, 0, n);
            } catch (ArrayStoreException e) {
                return -Arrays.hashCode(to);
            }
            return Arrays.hashCode(to);
        });
        repeat("copy into old", n -> {
            Object[] young = new Object[n % 200];
            for (int i = 0; i < young.length; i++) young[i] = new int[] {upTo(99)};
            System.arraycopy(young, 0, old, upTo(old.length - young.length), young.length);
            return old[upTo(old.length - 1)] instanceof int[] a ? a[0] : -1;
        });
        Class<?>[] types = {String.class, int.class, int[].class, Runnable.class, Object.class, void.class};
        repeat("new arrays", n -> {
            Object array = Array.newInstance(types[upTo(5)], n - 1);
            return array.getClass().getName().hashCode() + Array.getLength(array) + (array instanceof Comparable[] ? 5 : 0);
        });
        repeat("fill", n -> {
            byte[] b = new byte[n]; short[] s = new short[n]; float[] f = new float[n]; double[] d = new double[n]; int[] next = {1};
            Arrays.fill(b, (byte) -n); Arrays.fill(s, (short) -n); Arrays.fill(f, -n); Arrays.fill(d, n);
            return Arrays.deepHashCode(new Object[] {b, s, f, d, next});
        });
        repeat("compare", n -> {
            int[] a = ints(n), b = a.clone();
            if (n > 0 && upTo(3) > 0) b[upTo(n - 1)] ^= 1 << upTo(31);
            int from = upTo(n);
            return Arrays.mismatch(a, b) * 7L + Arrays.compare(a, from, n, b, from, n) + (Arrays.equals(a, b) ? 1000 : 0);
        });
        repeat("strings", n -> {
            char[] c = text(n);
            String s = new String(c);
            if (n > 0 && upTo(1) == 0) c[upTo(n - 1)] = 'Z';
            return s.hashCode() + s.indexOf('q', upTo(n)) * 3L + s.indexOf(0xe9) + (s.equals(new String(c)) ? 9 : 0)
                + Arrays.hashCode(s.toCharArray()) + Arrays.hashCode(s.getBytes(StandardCharsets.UTF_8));
        });
        repeat("encode", n -> StandardCharsets.ISO_8859_1.encode(CharBuffer.wrap(text(n))).hashCode()
            + 3L * StandardCharsets.UTF_8.encode(CharBuffer.wrap(text(n))).hashCode());
        repeat("big integers", n -> {
            BigInteger x = new BigInteger(1, bytes(n % 500)), y = new BigInteger(1, bytes(upTo(120)));
            BigInteger ones = BigInteger.ONE.shiftLeft(upTo(900)).subtract(BigInteger.ONE);
            return x.multiply(y).hashCode() + 3L * ones.pow(2).multiply(ones).hashCode() + x.modPow(BigInteger.valueOf(37), y.setBit(0)).hashCode();
        });
        repeat("overlapping loop", n -> {
            int[] a = ints(n + 40), b = upTo(1) == 0 ? a : ints(n + 40);
            shift(a, upTo(20), b, upTo(20), n + upTo(21));
            return Arrays.hashCode(b);
        });
        repeat("order of strings", n -> {
            char[] c = text(n);
            String s = new String(c);
            if (n > 0 && upTo(3) > 0) c[upTo(n - 1)] += upTo(1) == 0 ? 1 : 0x100;
            return s.compareTo(new String(c, 0, upTo(3) == 0 ? upTo(n) : n));
        });
        repeat("clones", n -> {
            Object[] array = (n & 1) == 0 ? new String[] {"a", null, "c"} : new Object[n];
            Cell cell = (n % 5 == 0 ? new Cell() {} : new Cell()).set(n), copy = cell.clone();
            cell.set(-1);
            return array.clone().getClass().getName().hashCode() + Arrays.hashCode(array.clone()) + copy.b + copy.l + copy.text.length()
                + (copy.getClass() == Cell.class ? 1 : 0) + (types[n % 6].isPrimitive() ? 2 : 0) + (types[n % 6].isInterface() ? 4 : 0);
        });
        repeat("strict functions", n -> {
            long sum = 0;
            for (int i = 0; i < 20; i++) {
                double x = switch (i % 4) {
                    case 0 -> Double.longBitsToDouble(random.nextLong());
                    case 1 -> upTo(200) * (Math.PI / 4) + Math.scalb(random.nextDouble() - 0.5, -upTo(60));
                    default -> Math.scalb(random.nextDouble() - 0.3, upTo(24) - 3);
                };
                for (double y : new double[] {StrictMath.sin(x), StrictMath.cos(x), StrictMath.log(x), x % (i - 1.5), (float) x % (i - 2f)})
                    sum = sum * 31 + Double.doubleToLongBits(y);
            }
            return sum + Double.doubleToLongBits(Math.fma(n, 0.1, -n / 10.0)) + Float.floatToIntBits(Math.fma(0.1f, n, -n / 10f));
        });
        repeat("reductions", n -> {
            int[] a = ints(n);
            long sum = 3;
            for (int v : a) sum += v;
            int least = 5, most = -5, bits = -1;
            for (int v : a) { least = Math.min(least, v); most = Math.max(v, most); bits &= v | 0x0ff0; }
            return sum + least * 3L + most + bits;
        });
    }
}
