import java.util.Random;
import java.util.function.LongSupplier;

// Loops over arrays that fit the processor's first cache.
public class Loops {
    static final int SIZE = 1024;
    static final Random RANDOM = new Random(1);
    static final int[] I = RANDOM.ints(SIZE).toArray(), J = RANDOM.ints(SIZE).toArray(), INTS = new int[SIZE];
    static final long[] L = RANDOM.longs(SIZE).toArray(), M = RANDOM.longs(SIZE).toArray(), LONGS = new long[SIZE];
    static final double[] D = RANDOM.doubles(SIZE, -1e6, 1e6).toArray(), E = RANDOM.doubles(SIZE, -1e6, 1e6).toArray(), DOUBLES = new double[SIZE];
    static final float[] F = new float[SIZE], G = new float[SIZE], FLOATS = new float[SIZE];
    static final byte[] B = Cases.text(SIZE), BYTES = new byte[SIZE];
    static final short[] S = new short[SIZE], SHORTS = new short[SIZE];

    static Cases cases;

    static void time(String name, LongSupplier loop) throws Throwable {
        cases.time(name, 60_000, count -> {
            long sum = 0;
            for (int i = 0; i < count; i++) sum += loop.getAsLong();
            return sum;
        });
    }

    public static void main(String[] args) throws Throwable {
        cases = new Cases(args);
        for (int i = 0; i < SIZE; i++) { F[i] = (float) D[i]; G[i] = (float) E[i]; S[i] = (short) I[i]; }
        time("add-ints", () -> { for (int i = 0; i < SIZE; i++) INTS[i] = I[i] + J[i]; return INTS[9]; });
        time("count-ints", () -> { for (int i = 0; i < SIZE; i++) INTS[i] = Integer.bitCount(I[i]); return INTS[9]; });
        time("count-longs", () -> { int sum = 0; for (int i = 0; i < SIZE; i++) sum += Long.bitCount(L[i] ^ M[i]); return sum; });
        time("leading-zeros", () -> { for (int i = 0; i < SIZE; i++) INTS[i] = Integer.numberOfLeadingZeros(I[i]); return INTS[9]; });
        time("trailing-zeros", () -> { for (int i = 0; i < SIZE; i++) INTS[i] = Integer.numberOfTrailingZeros(I[i]); return INTS[9]; });
        time("reverse-bytes", () -> { for (int i = 0; i < SIZE; i++) INTS[i] = Integer.reverseBytes(I[i]); return INTS[9]; });
        time("rotate", () -> { for (int i = 0; i < SIZE; i++) INTS[i] = Integer.rotateLeft(I[i], 7) ^ J[i]; return INTS[9]; });
        time("shift-by", () -> { int by = I[0]; for (int i = 0; i < SIZE; i++) INTS[i] = I[i] >> by; return INTS[9]; });
        time("multiply-longs", () -> { for (int i = 0; i < SIZE; i++) LONGS[i] = L[i] * M[i]; return LONGS[9]; });
        time("dot-longs", () -> { long sum = 0; for (int i = 0; i < SIZE; i++) sum += L[i] * M[i]; return sum; });
        time("dot-shorts", () -> { int sum = 0; for (int i = 0; i < SIZE; i++) sum += S[i] * S[i]; return sum; });
        time("unrolled", () -> { for (int i = 0; i < SIZE; i += 2) { FLOATS[i] = 2 * F[i]; FLOATS[i + 1] = 2 * F[i + 1]; } return (long) FLOATS[9]; });
        time("product", () -> { int product = 1; for (int i = 0; i < SIZE; i++) product *= I[i] | 1; return product; });
        time("quotients", () -> { for (int i = 0; i < SIZE; i++) INTS[i] = I[i] / 10; return INTS[9]; });
        time("double-to-int", () -> { for (int i = 0; i < SIZE; i++) INTS[i] = (int) D[i]; return INTS[9]; });
        time("double-to-long", () -> { for (int i = 0; i < SIZE; i++) LONGS[i] = (long) D[i]; return LONGS[9]; });
        time("double-to-float", () -> { for (int i = 0; i < SIZE; i++) FLOATS[i] = (float) D[i]; return (long) FLOATS[9]; });
        time("float-to-int", () -> { for (int i = 0; i < SIZE; i++) INTS[i] = (int) F[i]; return INTS[9]; });
        time("float-to-double", () -> { for (int i = 0; i < SIZE; i++) DOUBLES[i] = F[i]; return (long) DOUBLES[9]; });
        time("long-to-double", () -> { for (int i = 0; i < SIZE; i++) DOUBLES[i] = L[i]; return (long) DOUBLES[9]; });
        time("long-to-int", () -> { for (int i = 0; i < SIZE; i++) INTS[i] = (int) L[i]; return INTS[9]; });
        time("int-to-byte", () -> { for (int i = 0; i < SIZE; i++) BYTES[i] = (byte) I[i]; return BYTES[9]; });
        time("byte-to-float", () -> { for (int i = 0; i < SIZE; i++) FLOATS[i] = B[i] / 255f; return (long) FLOATS[9]; });
        time("float-to-short", () -> { for (int i = 0; i < SIZE; i++) SHORTS[i] = (short) F[i]; return SHORTS[9]; });
        time("round-floats", () -> { for (int i = 0; i < SIZE; i++) INTS[i] = Math.round(F[i]); return INTS[9]; });
        time("round-doubles", () -> { for (int i = 0; i < SIZE; i++) LONGS[i] = Math.round(D[i]); return LONGS[9]; });
        time("min-ints", () -> { for (int i = 0; i < SIZE; i++) INTS[i] = Math.min(I[i], J[i]); return INTS[9]; });
        time("min-longs", () -> { for (int i = 0; i < SIZE; i++) LONGS[i] = Math.min(L[i], M[i]); return LONGS[9]; });
        time("min-floats", () -> { for (int i = 0; i < SIZE; i++) FLOATS[i] = Math.min(F[i], G[i]); return (long) FLOATS[9]; });
        time("max-doubles", () -> { for (int i = 0; i < SIZE; i++) DOUBLES[i] = Math.max(D[i], E[i]); return (long) DOUBLES[9]; });
        time("largest-long", () -> { long most = 0; for (int i = 0; i < SIZE; i++) most = Math.max(most, L[i]); return most; });
        time("largest-double", () -> { double most = 0; for (int i = 0; i < SIZE; i++) most = Math.max(most, D[i]); return (long) most; });
        time("abs-longs", () -> { for (int i = 0; i < SIZE; i++) LONGS[i] = Math.abs(L[i]); return LONGS[9]; });
        time("signum", () -> { for (int i = 0; i < SIZE; i++) DOUBLES[i] = Math.signum(D[i]); return (long) DOUBLES[9]; });
        time("raw-bits", () -> { for (int i = 0; i < SIZE; i++) INTS[i] = Float.floatToRawIntBits(F[i]); return INTS[9]; });
    }
}
