// vm: -Xbatch -XX:CompileThresholdScaling=0.1
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.Random;

/** Loops that become vector code, or must not, on edge values and with every length of tail. */
public class VectorLanes {
    static final int SIZE = 160;
    static final Random random = new Random(9);
    static final long[] INTEGERS = {0, 1, -1, 31, 32, 63, 64, 127, 128, 255, 65535, 1L << 32, (1L << 53) + 1, (1L << 60) + (1L << 36) + 1,
        Integer.MIN_VALUE, Integer.MAX_VALUE, Long.MIN_VALUE, Long.MAX_VALUE};
    static final double[] REALS = {0, 0.5, 1.5, 2.5, 0.49999999999999994, 0.49999997f, 0x1p23 + 1, 0x1p52 + 1, 0x1p31, 0x1p31 - 1, 0x1p31 - 0.5, 0x1p31 + 1,
        0x1p63, 0x1p63 - 1024, 1e300, Float.MAX_VALUE, Double.MAX_VALUE, Float.MIN_VALUE, Double.MIN_VALUE, Double.POSITIVE_INFINITY};
    static final int[] a = new int[SIZE], I = new int[SIZE];
    static final long[] l = new long[SIZE], L = new long[SIZE];
    static final float[] f = new float[SIZE], F = new float[SIZE];
    static final double[] d = new double[SIZE], D = new double[SIZE];
    static final byte[] b = new byte[SIZE], B = new byte[SIZE], wide = new byte[4 * SIZE];
    static final char[] c = new char[SIZE], C = new char[SIZE];
    static final ByteBuffer direct = ByteBuffer.allocateDirect(8 * SIZE);
    static final VarHandle INTS = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.BIG_ENDIAN);

    interface Loop { long run(int from, int to); }

    static long integer() { return random.nextBoolean() ? INTEGERS[random.nextInt(INTEGERS.length)] : random.nextLong() >> random.nextInt(64); }

    static double real() {
        double size = random.nextBoolean() ? REALS[random.nextInt(REALS.length)] : Math.scalb(random.nextDouble(), random.nextInt(40));
        return random.nextInt(12) == 0 ? Double.NaN : random.nextBoolean() ? size : -size;
    }

    /** The last round runs off the end of the arrays. */
    static void run(String name, Loop loop) {
        long sum = 0;
        for (int round = 0; round <= 70; round++) {
            for (int i = 0; i < SIZE && round % 10 == 0; i++) {
                a[i] = (int) integer(); l[i] = integer(); b[i] = (byte) integer(); c[i] = (char) integer(); f[i] = (float) real(); d[i] = real();
            }
            try {
                sum = sum * 31 + loop.run(round % 9, round == 70 ? SIZE + 9 : SIZE - 10 - round % 37);
            } catch (IndexOutOfBoundsException | NullPointerException e) {
                sum++;
            }
            if (round % 5 == 0) sum += Arrays.deepHashCode(new Object[] {I, L, F, D, B, C, wide, direct});
        }
        System.out.println(name + ": " + sum);
    }

    public static void main(String[] args) {
        // These come first, before any loop has made the library's checks fail.
        ByteBuffer ordered = ByteBuffer.wrap(wide);
        run("either order", (from, to) -> {
            ordered.order(from == 3 ? ByteOrder.LITTLE_ENDIAN : ByteOrder.BIG_ENDIAN);
            for (int i = from; i < SIZE - 10; i++) ordered.putInt(4 * i, ordered.getInt(4 * i) + a[i]);
            for (int i = from; i < SIZE - 10; i++) ordered.putChar(2 * i, (char) (ordered.getShort(2 * i) / 3 + c[i]));
            return 0;
        });
        run("two bytes", (from, to) -> { for (int i = from; i < to; i++) I[i] = Short.reverseBytes((short) a[i]) * 3 + Character.reverseBytes(c[i]); return 0; });
        run("1", (from, to) -> { for (int i = from; i < to; i++) I[i] = Integer.bitCount(a[i]) + Long.bitCount(l[i]); return 0; });
        run("2", (from, to) -> { for (int i = from; i < to; i++) I[i] = Integer.numberOfLeadingZeros(a[i]) - Long.numberOfLeadingZeros(l[i]); return 0; });
        run("3", (from, to) -> { for (int i = from; i < to; i++) I[i] = Integer.numberOfTrailingZeros(a[i]) << 8 | Long.numberOfTrailingZeros(l[i]); return 0; });
        run("4", (from, to) -> { for (int i = from; i < to; i++) L[i] = Long.reverseBytes(l[i]) + Integer.reverseBytes(a[i]); return 0; });
        run("5", (from, to) -> { for (int i = from; i < to; i++) I[i] = Integer.rotateLeft(a[i], 32) ^ Integer.rotateRight(a[i], 5) ^ Integer.rotateLeft(a[i], b[i]); return 0; });
        run("6", (from, to) -> { for (int i = from; i < to; i++) L[i] = Long.rotateLeft(l[i], a[i]) + (l[i] << b[i]) + (l[i] >>> c[i]); return 0; });
        run("7", (from, to) -> { for (int i = from; i < to; i++) L[i] = l[i] >> a[i]; return 0; });
        run("8", (from, to) -> { for (int i = from; i < to; i++) I[i] = (a[i] >> from) + (a[i] >>> b[i]) + (a[i] << c[i]); return 0; });
        run("9", (from, to) -> { for (int i = from; i < to; i++) I[i] = (int) d[i]; return 0; });
        run("10", (from, to) -> { for (int i = from; i < to; i++) I[i] = (int) f[i]; return 0; });
        run("11", (from, to) -> { for (int i = from; i < to; i++) L[i] = (long) d[i]; return 0; });
        run("12", (from, to) -> { for (int i = from; i < to; i++) L[i] = (long) f[i]; return 0; });
        run("13", (from, to) -> { for (int i = from; i < to; i++) F[i] = (float) d[i] + a[i]; return 0; });
        run("14", (from, to) -> { for (int i = from; i < to; i++) F[i] = l[i]; return 0; });
        run("15", (from, to) -> { for (int i = from; i < to; i++) D[i] = l[i]; return 0; });
        run("16", (from, to) -> { for (int i = from; i < to; i++) D[i] = (double) f[i] * b[i] + c[i]; return 0; });
        run("17", (from, to) -> { for (int i = from; i < to; i++) I[i] = (int) l[i] + (int) (l[i] >> 40); return 0; });
        run("18", (from, to) -> { for (int i = from; i < to; i++) B[i] = (byte) (a[i] >> 9); return 0; });
        run("19", (from, to) -> { for (int i = from; i < to; i++) B[i] = (byte) (b[i] * c[i] + i); return 0; });
        run("20", (from, to) -> { for (int i = from; i < to; i++) B[i] = (byte) (l[i] >>> 20); return 0; });
        run("21", (from, to) -> { for (int i = from; i < to; i++) C[i] = (char) f[i]; return 0; });
        run("22", (from, to) -> { for (int i = from; i < to; i++) C[i] = (char) (b[i] * 3 + (c[i] >> 2)); return 0; });
        run("23", (from, to) -> { for (int i = from; i < to; i++) L[i] = (byte) a[i] + (long) (char) a[i] * (short) l[i]; return 0; });
        run("24", (from, to) -> { for (int i = from; i < to; i++) I[i] = Math.round(f[i]); return 0; });
        run("25", (from, to) -> { for (int i = from; i < to; i++) L[i] = Math.round(d[i]); return 0; });
        run("26", (from, to) -> { for (int i = from; i < to; i++) L[i] = Math.min(l[i], a[i]) - Math.max(l[i], 77) + Math.abs(l[i]); return 0; });
        run("27", (from, to) -> { for (int i = from; i < to; i++) F[i] = Math.min(f[i], f[i + 1]); return 0; });
        run("28", (from, to) -> { for (int i = from; i < to; i++) F[i] = Math.max(f[i], f[i + 1]); return 0; });
        run("29", (from, to) -> { for (int i = from; i < to; i++) D[i] = Math.min(d[i], d[i + 1]); return 0; });
        run("30", (from, to) -> { for (int i = from; i < to; i++) D[i] = Math.max(d[i], d[i + 1]); return 0; });
        run("31", (from, to) -> { for (int i = from; i < to; i++) D[i] = Math.signum(d[i]) + Math.signum(f[i]); return 0; });
        run("32", (from, to) -> { for (int i = from; i < to; i++) I[i] = Float.floatToRawIntBits(f[i]) + (int) Double.doubleToRawLongBits(d[i]); return 0; });
        run("33", (from, to) -> { for (int i = from; i < to; i++) I[i] = a[i] < a[i + 1] ? 3 : from; return 0; });
        run("34", (from, to) -> { for (int i = from; i < to; i++) I[i] = l[i] >= a[i] ? i : -1; return 0; });
        run("35", (from, to) -> { for (int i = from; i < to; i++) L[i] = (a[i] & 1) != (b[i] & 1) ? 5L : i; return 0; });
        run("36", (from, to) -> { long sum = from; for (int i = from; i < to; i++) sum += Long.bitCount(l[i] ^ l[i + 1]); return sum; });
        run("37", (from, to) -> { long sum = from; for (int i = from; i < to; i++) sum += (long) a[i] * b[i]; return sum; });
        run("38", (from, to) -> { long sum = from; for (int i = from; i < to; i++) sum = Math.max(sum, l[i]); return sum; });
        run("39", (from, to) -> { int hash = from; for (int i = from; i < to; i++) hash = hash * 31 + b[i]; return hash; });
        run("40", (from, to) -> { int hash = from; for (int i = from; i < to; i++) hash = hash * -7 + c[i]; return hash; });
        run("41", (from, to) -> { for (int i = from; i < to; i++) I[SIZE - 1 - i] = a[SIZE - 2 - i] + i; return 0; });
        run("42", (from, to) -> { for (int i = from; i < to; i++) I[i] = a[SIZE - 1 - i]; return 0; });
        run("43", (from, to) -> { int hash = from; for (int i = from; i < to; i++) I[i] = a[hash++] + hash; return hash; });
        run("44", (from, to) -> { for (int i = from; i < to; i++) I[i + from] = I[i + 4] + a[i]; return 0; });
        run("45", (from, to) -> { for (int i = from; i < to; i++) I[i / 2] = a[i]; return 0; });
        run("46", (from, to) -> { for (int i = from; i < to; i++) INTS.set(B, 4 * (i & 15), a[i]); return 0; });
        run("47", (from, to) -> { for (int i = from; i < to; i++) INTS.set(wide, 4 * i + from, (int) INTS.get(wide, 4 * i + 4) + a[i]); return 0; });
        run("48", (from, to) -> { for (int i = from; i < to; i++) wide[i + from] = (byte) ((int) INTS.get(wide, 4 * i) >> 8 ^ b[i]); return 0; });
        run("49", (from, to) -> { for (int i = from; i < to; i++) direct.putLong(8 * i, direct.getLong(8 * i + from) + l[i]); return 0; });
        run("50", (from, to) -> { long sum = from; for (int i = from; i < to; i++) sum += direct.getShort(2 * i + from); return sum; });
        run("quotients", (from, to) -> { for (int i = from; i < to; i++) I[i] = a[i] / 7 + a[i] % 10 + c[i] / 16 + a[i] / Integer.MAX_VALUE; return 0; });
        run("narrow quotients", (from, to) -> { for (int i = from; i < to; i++) B[i] = (byte) (b[i] / 4 + (b[i] & 255) % 8); return 0; });
        run("product", (from, to) -> { int product = from | 1; for (int i = from; i < to; i++) product *= a[i] | 1; return product; });
        run("long product", (from, to) -> { long product = 3; for (int i = from; i < to; i++) product *= l[i] | 1; return product; });
        run("down", (from, to) -> { for (int i = to; i > from; i--) L[i] = (long) a[i] * i + b[i - 1]; return 0; });
        run("down, narrowing", (from, to) -> { for (int i = to; i > from; i--) B[i] = (byte) (int) (d[i] + i); return 0; });
        run("long counter", (from, to) -> { long sum = 0; for (long i = from; i < to; i++) sum += a[(int) i] ^ i; return sum; });
        run("far counter", (from, to) -> { long sum = 0; for (long i = Long.MAX_VALUE - to; i < Long.MAX_VALUE - from; i++) sum += a[(int) (Long.MAX_VALUE - i)]; return sum; });
        run("pairs", (from, to) -> { for (int i = from; i < to; i += 2) I[i] = a[i + 1]; return 0; });
        run("unrolled", (from, to) -> { for (int i = from; i < to; i += 4) { D[i] += 2 * d[i]; D[i + 1] += 2 * d[i + 1]; D[i + 2] += 2 * d[i + 2]; D[i + 3] += 2 * d[i + 3]; } return 0; });
        run("unrolled, mixed", (from, to) -> { for (int i = from; i < to; i += 2) { B[i] = (byte) (a[i] + from); B[i + 1] = (byte) (a[i + 1] + from); } return 0; });
        run("unrolled, unlike", (from, to) -> { for (int i = from; i < to; i += 2) { I[i] = a[i] + 1; I[i + 1] = a[i + 1] + 2; } return 0; });
        run("unrolled, counter", (from, to) -> { for (int i = from; i < to; i += 2) { I[i] = a[i] + i; I[i + 1] = a[i + 1] + i; } return 0; });
        run("unrolled, gaps", (from, to) -> { for (int i = from; i < to; i += 3) { I[i] = a[i]; I[i + 1] = a[i + 1]; } return 0; });
        run("unrolled, aliased", (from, to) -> { int[] x = to % 2 == 0 ? I : a; for (int i = from; i < to; i += 2) { I[i + 1] = x[i] + 1; I[i + 2] = x[i + 1] + 1; } return 0; });
        run("unrolled, read ahead", (from, to) -> { for (int i = from; i < to; i += 2) { int x = I[i], y = I[i + 1]; I[i + 1] = x + 1; I[i + 2] = y + 1; } return 0; });
        run("strides", (from, to) -> { long sum = 0; for (int i = 0; i < to / 3; i++) sum += a[3 * i + from]; return sum; });
        run("wrapping index", (from, to) -> { long sum = 0; for (int i = 0; i < (to > SIZE ? 4097 : 1); i++) sum += a[i << 20]; return sum; });
        run("countdown", (from, to) -> { int at = from, left = 4 * to; for (; left >= 4; left -= 4, at += 4) INTS.set(wide, at, (int) INTS.get(wide, at) * 5 + left); return at; });
        run("conditional check", (from, to) -> { int[] maybe = to % 2 == 0 && to < SIZE ? a : null; long sum = 0; for (int i = from; i < to; i++) { if (to % 2 == 0 || to > SIZE) maybe.getClass(); sum += b[i]; } return sum; });
    }
}
