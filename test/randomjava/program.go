// Package randomjava writes random Java programs whose output depends on nothing but their text,
// so that any two right ways of running one print the same.
package randomjava

import (
	"fmt"
	"math/rand/v2"
	"strings"
)

// support is what every program has. Each method is called with tame arguments until it is hot,
// and then with wilder ones, so that compiled code meets what it had bet against.
const support = `
    static class Box {
        int i; long l; double d; byte b; char c; Box next; volatile int v;
        Box() {}
        Box(int i, long l) { this.i = i; this.l = l; }
        int mix(int x) { return x * 31 + i; }
        synchronized void add(int x) { i += x; }
    }
    static class Odd extends Box { int[] own = {1, 2, 3}; int mix(int x) { return x ^ b; } }
    static class Harsh extends Box { int unlike = 0x7fffff01; int mix(int x) { if ((x & 15) == 3) throw new Stop(x); return x - c; } }
    static final class Late extends Odd { int mix(int x) { return -x; } }
    static final class Stop extends RuntimeException {
        final int code;
        Stop(int code) { super(null, null, false, false); this.code = code; }
    }
    static int si; static long sl; static double sd; static Box kept;
    static boolean isOdd, isBox, isArray;
    static final VarHandle INTS = MethodHandles.byteArrayViewVarHandle(int[].class, java.nio.ByteOrder.BIG_ENDIAN);
    static long state = 1;
    static int next(int bound) {
        state = state * 6364136223846793005L + 1442695040888963407L;
        return (int) ((state >>> 33) % bound);
    }
    static final long[] EDGES = {0, 1, -1, 2, 31, 32, 64, 255, 65535, Integer.MIN_VALUE, Integer.MAX_VALUE, Long.MIN_VALUE, Long.MAX_VALUE};
    static final double[] ODDITIES = {Double.NaN, -0.0, 0.0, Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY, 1e19, -3e9, 4.9e-324};
    static long number(boolean wild) { return wild && next(3) == 0 ? EDGES[next(EDGES.length)] : next(60) + 1; }
    static double real(boolean wild) { return wild && next(3) == 0 ? ODDITIES[next(ODDITIES.length)] : next(999) / 8.0; }
    static Box box(boolean wild) {
        return switch (wild ? next(9) : 8) { case 0 -> null; case 1 -> new Odd(); case 2 -> new Harsh(); case 3 -> new Late(); default -> new Box(); };
    }
    static int many(int a, long b, double c, int d, float e, int f, long g, int h, double i, Box j, int k) {
        return a + (int) b * 3 - (int) c + d * 5 + (int) e - f + (int) (g >> 3) + h * 7 + (int) i + (j == null ? 1 : j.i) - k;
    }
    static long hash(Box x) { return x == null ? 7 : x.i + x.l * 3 + Double.doubleToLongBits(x.d) + x.b * 5 + x.c + x.v + (x.next == null ? 0 : 1); }
    interface Case { long run(int i0, int i1, long l0, double d0, float f0, Box p, int[] ia, int[] ib, long[] la, byte[] ba, char[] ca, double[] da, float[] fa); }

    static void drive(String name, Case method) {
        long sum = 0;
        for (int round = 0; round < ROUNDS; round++) {
            boolean wild = round >= ROUNDS / 2;
            int size = round % 97 == 96 ? 1100 + next(40) : wild && next(4) == 0 ? next(70) : 64 + next(9);
            int[] ia = new int[size], ib = wild && next(5) == 0 ? ia : new int[size + (wild ? next(3) : 0)];
            long[] la = new long[size]; byte[] ba = new byte[size]; char[] ca = new char[size];
            double[] da = new double[size]; float[] fa = new float[size];
            for (int k = 0; k < size; k += 1 + size / 100) {
                ia[k] = (int) number(wild); ib[k] += k; la[k] = number(wild) * (k % 3 == 0 ? state : 1); ba[k] = (byte) number(wild); ca[k] = (char) number(wild);
                da[k] = real(wild); fa[k] = (float) real(wild);
            }
            Box p = box(wild);
            if (!wild && name.hashCode() % 2 == 0) p = new Odd();
            int[] second = wild && next(40) == 0 ? null : ib;
            isOdd = p instanceof Odd && next(4) > 0; isBox = p != null && next(4) > 0; isArray = second != null && next(4) > 0;
            try {
                sum += method.run((int) number(wild), (int) number(wild), number(wild), real(wild), (float) real(wild), p,
                    ia, second, la, ba, ca, da, fa);
            } catch (RuntimeException e) {
                sum += e.toString().hashCode();
            }
            sum = sum * 31 + si + sl + Double.doubleToLongBits(sd) + hash(p) + hash(kept) + (p != null && Thread.holdsLock(p) ? 1 : 0)
                + Arrays.hashCode(ia) + Arrays.hashCode(ib) + Arrays.hashCode(la) + Arrays.hashCode(ba) + Arrays.hashCode(ca)
                + Arrays.hashCode(da) + Arrays.hashCode(fa);
        }
        System.out.println(name + " " + sum);
    }
`

const (
	parameters = "int i0, int i1, long l0, double d0, float f0, Box p, int[] ia, int[] ib, long[] la, byte[] ba, char[] ca, double[] da, float[] fa"
	locals     = "int i2 = 3, i3 = i0, i4 = 0, i5 = -7; long l1 = i1, l2 = 5; double d1 = 0.5; float f1 = 2; Box q = new Box(i0, l0), r = new Box();" +
		" boolean odd = isOdd, box = isBox, array = isArray;"
	summary = "return i0 + 3L * i1 + 5L * i2 + 7L * i3 + 11L * i4 + 13L * i5 + l0 + 3 * l1 + 5 * l2 + q.i + q.l + r.i + r.b + r.c" +
		" + Double.doubleToLongBits(d0) + Double.doubleToLongBits(d1 + q.d) + Float.floatToIntBits(f0) + Float.floatToIntBits(f1);"
)

// Program is the source of a class with so many random methods. It prints a line for each, after so many calls.
func Program(class string, seed uint64, methods, rounds int) string {
	g := &generator{Rand: rand.New(rand.NewPCG(seed, 0))}
	var source, calls strings.Builder
	fmt.Fprintf(&source, "import java.lang.invoke.*;\nimport java.util.Arrays;\n\npublic class %s {\n    static final int ROUNDS = %d;%s", class, rounds, support)
	for m := range methods {
		fmt.Fprintf(&source, "\n    static long m%d(%s) {\n%s\n%s%s\n    }\n", m, parameters, locals, g.statements(3+g.IntN(6), 3), summary)
		fmt.Fprintf(&calls, "        drive(\"m%d\", %s::m%[1]d);\n", m, class)
	}
	fmt.Fprintf(&source, "\n    public static void main(String[] args) {\n%s    }\n}\n", calls.String())
	return source.String()
}
