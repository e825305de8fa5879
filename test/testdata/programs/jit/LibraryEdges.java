// vm: -Xbatch -XX:CompileThresholdScaling=0.1
import java.lang.reflect.Array;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.Random;
import javax.crypto.Cipher;
import javax.crypto.spec.ChaCha20ParameterSpec;
import javax.crypto.spec.SecretKeySpec;

/** Reflective arrays, exponentials, mixed strings, products and ChaCha20, on seeded inputs that include their edges. */
public class LibraryEdges {
    static final Random random = new Random(8);

    interface Step { long run(int round) throws Exception; }

    static void run(String name, int rounds, Step step) throws Exception {
        long sum = 0;
        for (int round = 0; round < rounds; round++) sum = sum * 31 + step.run(round);
        System.out.println(name + " " + sum);
    }

    static final Class<?>[] TYPES = {
        int.class, long.class, double.class, float.class, byte.class, char.class, short.class, boolean.class, Object.class, Number.class, String[].class, void.class, null,
    };
    static final Object[] VALUES = {-1000, Long.MIN_VALUE, -0.0, Float.NaN, (byte) -2, '\uffee', (short) -3, true, "text", 7, null};

    static long arrays(int round) {
        int type = random.nextInt(TYPES.length), index = random.nextInt(20) == 0 ? random.nextInt(6) - 2 : 1;
        try {
            Object array = round % 50 == 49 ? VALUES[random.nextInt(VALUES.length)] : Array.newInstance(TYPES[type], round % 70 == 69 ? -1 : 3);
            switch (random.nextInt(8)) {
                case 0 -> Array.setInt(array, index, round);
                case 1 -> Array.setBoolean(array, index, true);
                case 2 -> { Array.setByte(array, index, (byte) round); return Array.getByte(array, 1) + (long) Array.getDouble(array, 1); }
                case 3 -> { Array.setChar(array, index, (char) -round); return Array.getChar(array, 1) + Array.getLong(array, 1); }
                case 4 -> Array.set(array, 1, VALUES[random.nextInt(VALUES.length)]);
                default -> Array.set(array, index, VALUES[type % VALUES.length]);
            }
            Object element = Array.get(array, 1);
            return (element + " " + (element == null ? "" : element.getClass()) + Array.get(array, 2)).hashCode();
        } catch (RuntimeException e) {
            return e.getClass().getName().hashCode();
        }
    }

    static final double LN2 = StrictMath.log(2);
    static final double[] EDGES = {
        0, 0x1p-55, 0x1p-54, 0x1p-29, 0x1p-28, 0.25, LN2 / 4, LN2 / 2, 1.5 * LN2, 19.5 * LN2, 56 * LN2, 56.5 * LN2, 0.5, 1, 3, 22, 38, 700, 709.78, 710.47,
        Math.sqrt(2) - 1, 1 - Math.sqrt(0.5), 2 * Math.sqrt(2) - 1, 0x1p53, Double.MIN_VALUE, Double.MAX_VALUE, Double.POSITIVE_INFINITY, Double.NaN,
    };

    static double real() {
        double edge = EDGES[random.nextInt(EDGES.length)], size = switch (random.nextInt(5)) {
            case 0 -> edge;
            case 1, 2 -> edge * (1 + Math.scalb(random.nextDouble() - 0.5, -random.nextInt(53)));
            case 3 -> Math.scalb(1 + random.nextDouble(), random.nextInt(70) - 60);
            default -> random.nextDouble() * 3;
        };
        return random.nextBoolean() ? size : -size;
    }

    static long math(int round) {
        double x = real(), y = real();
        return Arrays.hashCode(new double[] {
            StrictMath.log1p(x), StrictMath.expm1(x), StrictMath.sinh(x), StrictMath.cosh(x), StrictMath.tanh(x), StrictMath.IEEEremainder(x, y),
            Math.round(x), Math.round((float) x), Math.signum(x), Math.signum((float) y), Math.min(x, y), Math.max((float) x, (float) y),
            StrictMath.tanh(30), StrictMath.tanh(0.1), StrictMath.cosh(0), StrictMath.sinh(2), StrictMath.log1p(-1), StrictMath.expm1(1),
        });
    }

    static long strings(int round) {
        char[] chars = new char[random.nextInt(40)];
        for (int i = 0; i < chars.length; i++) chars[i] = "a\u00ff\0".charAt(random.nextInt(3));
        String narrow = new String(chars), wide = narrow.substring(0, random.nextInt(chars.length + 1)) + "\u0161\uffff\u8000\u0100".charAt(round & 3) + narrow;
        String longer = wide.substring(0, wide.length() - (round & 1)) + '\u20ac';
        return Arrays.hashCode(new int[] {narrow.compareTo(wide), wide.compareTo(narrow), wide.compareTo(longer), narrow.compareTo(narrow.substring(chars.length / 2))});
    }

    static long products(int round) {
        BigInteger x = new BigInteger(33 + random.nextInt(400), random), y = new BigInteger(33 + random.nextInt(400), random);
        return x.multiply(y).hashCode() + (round % 20 == 0 ? x.modPow(y, new BigInteger(150, random).setBit(0)).hashCode() : 0);
    }

    static long chacha(int round) throws Exception {
        byte[] key = new byte[32], nonce = new byte[12], text = new byte[random.nextInt(2500)];
        random.nextBytes(key);
        random.nextBytes(nonce);
        Cipher cipher = Cipher.getInstance("ChaCha20");
        cipher.init(Cipher.ENCRYPT_MODE, new SecretKeySpec(key, "ChaCha20"), new ChaCha20ParameterSpec(nonce, round - 40));
        return Arrays.hashCode(cipher.update(key, 0, 1 + round % 32)) + Arrays.hashCode(cipher.doFinal(text));
    }

    public static void main(String[] args) throws Exception {
        run("arrays", 20_000, LibraryEdges::arrays);
        run("math", 100_000, LibraryEdges::math);
        run("strings", 6000, LibraryEdges::strings);
        run("products", 2000, LibraryEdges::products);
        run("chacha", 80, LibraryEdges::chacha);
    }
}
