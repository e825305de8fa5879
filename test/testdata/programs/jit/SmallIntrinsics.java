// vm: -Xbatch -XX:CompileThresholdScaling=0.3
import java.lang.reflect.Field;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.IntToLongFunction;
import java.util.zip.Adler32;
import java.util.zip.CRC32;
import java.util.zip.CRC32C;
import java.util.zip.Checksum;
import sun.misc.Unsafe;

/** Checksums, searches, recoding, raw memory, Math, clocks and ignored exceptions, on seeded inputs. */
public class SmallIntrinsics {
    static final Random random = new Random(5);
    static final byte[] data = new byte[70_000];
    static final ByteBuffer direct = ByteBuffer.allocateDirect(data.length);
    static Unsafe unsafe;
    static long block, lastNanos = System.nanoTime();

    static void run(String name, int rounds, IntToLongFunction step) {
        long sum = 0;
        for (int round = 0; round < rounds; round++) {
            sum = sum * 31 + step.applyAsLong(round);
        }
        System.out.println(name + " " + sum);
    }

    static long checksum(Checksum sum, int round) {
        int start = random.nextInt(20), length = round % 999 == 0 ? 66_000 : random.nextInt(round % 8 == 0 ? 1100 : 70);
        sum.update(data, start, length);
        sum.update(random.nextInt());
        sum.update(direct.clear().position(start).limit(start + length));
        return sum.getValue();
    }

    static String text(int length, String alphabet) {
        char[] chars = new char[length];
        for (int i = 0; i < length; i++) {
            chars[i] = alphabet.charAt(random.nextInt(alphabet.length()));
        }
        return new String(chars);
    }

    // The wide letters share their bytes with the narrow ones.
    static final String[] ALPHABETS = {"ab", "ab\u00e9\0", "a\u6161\u6100", "aaab\u00e9\u0161"};
    static final String FALSE_STARTS = "a".repeat(9000) + "ba", FAR = "-".repeat(1_100_000) + "end";

    static long search(int round) {
        if (round % 2000 == 1999) {
            return FALSE_STARTS.indexOf("a".repeat(40) + "ba") + FAR.indexOf("end") + FAR.indexOf('n');
        }
        String text = text(random.nextInt(70), ALPHABETS[round & 3]), pattern = text(random.nextInt(6), ALPHABETS[round >> 2 & 3]);
        int from = random.nextInt(50) - 5;
        return text.indexOf(pattern) + 100 * text.indexOf(pattern, from) + 10_000 * text.indexOf(ALPHABETS[round >> 4 & 3].charAt(1), from)
                + 1_000_000 * new StringBuilder(text).append(pattern).delete(text.length(), 99).indexOf(pattern, from);
    }

    static long recode(int round) {
        String text = text(random.nextInt(40), ALPHABETS[round & 1]), wide = text + '\u20ac' + text(random.nextInt(9), ALPHABETS[3]);
        char[] chars = new char[55];
        try {
            wide.getChars(random.nextInt(3), wide.length() - random.nextInt(3), chars, random.nextInt(20) - 1);
        } catch (IndexOutOfBoundsException e) {
            Arrays.fill(chars, 'x');
        }
        return new String(chars, random.nextInt(5), 45).hashCode() + wide.substring(0, random.nextInt(wide.length())).hashCode()
                + Arrays.hashCode(wide.getBytes(StandardCharsets.ISO_8859_1)) + new StringBuilder(text).append(wide).toString().hashCode();
    }

    static long memory(int round) {
        byte[] array = Arrays.copyOfRange(data, round, round + 120);
        long base = Unsafe.ARRAY_BYTE_BASE_OFFSET, before = array[30];
        unsafe.copyMemory(array, base, null, block, array.length);
        unsafe.setMemory(block + random.nextInt(40), random.nextInt(80), (byte) round);
        unsafe.copyMemory(block + random.nextInt(40), block + random.nextInt(40), random.nextInt(80));
        unsafe.copyMemory(null, block + random.nextInt(9), array, base + random.nextInt(9), random.nextInt(110));
        unsafe.setMemory(array, base + random.nextInt(40), random.nextInt(40), (byte) ~round);
        return before + 256 * array[30] + Arrays.hashCode(array);
    }

    static final double[] EDGES = {
        0, 1, 10, 1000, 0.4375, 0.6875, 1.1875, 2.4375, 0.6744, Math.PI / 4, Math.PI / 2, Math.PI, 0x1p-29, 0x1p-27, 0x1p59, 0x1p61, 0x1p66,
        Double.MIN_VALUE, Double.MIN_NORMAL, Double.MAX_VALUE, Double.POSITIVE_INFINITY, Double.NaN,
    };

    static double real() {
        double size = switch (random.nextInt(5)) {
            case 0 -> EDGES[random.nextInt(EDGES.length)];
            case 1 -> Math.scalb(1 + random.nextDouble(), random.nextInt(140) - 70);
            case 2 -> random.nextInt(200) * (Math.PI / 4) + Math.scalb(random.nextDouble(), -random.nextInt(40));
            default -> random.nextDouble() * 4;
        };
        return random.nextBoolean() ? size : -size;
    }

    static long math(int round) {
        double x = real(), y = real();
        return Arrays.hashCode(new double[] {StrictMath.tan(x), StrictMath.atan(x), StrictMath.atan2(y, x), StrictMath.log10(x),
            StrictMath.log(x), StrictMath.sin(x), StrictMath.cos(x), StrictMath.pow(x, y), StrictMath.tan(2), StrictMath.atan2(x, -1)});
    }

    static final double[][] POWERS = new double[2000][];

    /** Math.pow may differ from StrictMath's in the last bit, but not from what it gave before it was optimised. */
    static long power(int round) {
        double[] known = POWERS[round % POWERS.length];
        double power = Math.pow(known[0], known[1]), strict = StrictMath.pow(known[0], known[1]);
        boolean near = Double.compare(power, strict) == 0 || power != strict && Math.abs(power - strict) <= Math.ulp(strict);
        near &= Math.abs(Math.pow(1.5, round & 15) / StrictMath.pow(1.5, round & 15) - 1) < 1e-15; // a constant row of the table
        return near && Double.compare(power, known[2]) == 0 ? 0 : 1;
    }

    static long vectors(int round) {
        int[] ints = random.ints(200 + round % 9).toArray();
        float[] floats = new float[ints.length];
        double[] doubles = random.doubles(ints.length, -1, 1).toArray();
        for (int i = 0; i < ints.length; i++) {
            floats[i] = -Math.abs((float) -ints[i]);
        }
        for (int i = 0; i < doubles.length; i++) {
            doubles[i] = Math.abs(doubles[i]) + -doubles[i];
        }
        long[] longs = random.longs(ints.length).toArray();
        byte[] bytes = Arrays.copyOfRange(data, round, round + ints.length);
        short[] shorts = new short[ints.length];
        ByteBuffer.wrap(data).asShortBuffer().get(round, shorts);
        for (int i = 0; i < ints.length; i++) {
            doubles[i] = Math.ceil(Math.fma(doubles[i], 1e9, ints[i]));
        }
        for (int i = 0; i < ints.length; i++) {
            ints[i] = Math.abs(ints[i]);
        }
        for (int i = 0; i < longs.length; i++) {
            longs[i] = longs[i] * 0x9e3779b97f4a7c15L + (longs[i] >> 37);
        }
        for (int i = 0; i < bytes.length; i++) {
            bytes[i] = (byte) ((bytes[i] >> 3) + (bytes[i] << 2));
        }
        for (int i = 0; i < bytes.length; i++) {
            bytes[i] = (byte) ((bytes[i] & 255) >> 1 ^ bytes[i] >>> 7);
        }
        for (int i = 0; i < shorts.length; i++) {
            shorts[i] = (short) ((shorts[i] >>> 3) + ((char) shorts[i] >> 9) + (shorts[i] << 5));
        }
        long product = Arrays.hashCode(ints) + Arrays.hashCode(longs) + Arrays.hashCode(bytes) + Arrays.hashCode(shorts);
        try {
            product += Math.multiplyExact(longs[0] >> round % 64, longs[1] >> 32);
        } catch (ArithmeticException e) {
            product++;
        }
        return product + Arrays.hashCode(floats) + Arrays.hashCode(doubles) + text(ints.length, ALPHABETS[3] + '\uffee').hashCode();
    }

    /** A rare reflective call reads the VM's own clock, which that of compiled code must agree with. */
    static long clocks(int round) {
        long nanos = System.nanoTime(), millis = System.currentTimeMillis(), before = lastNanos;
        try {
            lastNanos = round % 500 == 0 ? (Long) System.class.getMethod("nanoTime").invoke(null) : nanos;
        } catch (ReflectiveOperationException e) {
            throw new AssertionError(e);
        }
        long late = java.time.Instant.now().toEpochMilli() - millis;
        return before <= nanos && nanos <= lastNanos && late >= 0 && late < 600_000 ? 0 : 1;
    }

    static final Object[] THINGS = {"abc", 7, null, "de", new String[1]};

    static long faults(int round) {
        long[] pair = {round, -3};
        try {
            try {
                int[][] grid = new int[3][round % 11 - (round > 4000 ? 1 : 0)];
                grid[round % 3][0]++;
                if (THINGS[round % 5] instanceof Object[] array) {
                    array[0] = round;
                }
                return ((String) THINGS[round % 6]).length() / (round % 7) + pair[round % 4] + grid[1][0];
            } catch (ClassCastException | NegativeArraySizeException e) {
                return 1;
            } catch (IndexOutOfBoundsException e) {
                return round > 5000 ? e.getClass().getName().length() : 2;
            }
        } catch (ArithmeticException e) {
            return 3;
        } catch (RuntimeException e) {
            return e instanceof NullPointerException ? 4 : 5;
        }
    }

    public static void main(String[] args) throws Exception {
        random.nextBytes(data);
        direct.put(data);
        Field field = Unsafe.class.getDeclaredField("theUnsafe");
        field.setAccessible(true);
        unsafe = (Unsafe) field.get(null);
        block = unsafe.allocateMemory(120);
        for (Checksum sum : List.of(new CRC32(), new CRC32C(), new Adler32())) {
            run(sum.getClass().getSimpleName(), 3000, round -> checksum(sum, round));
        }
        run("search", 8000, SmallIntrinsics::search);
        run("recode", 3000, SmallIntrinsics::recode);
        run("memory", 4000, SmallIntrinsics::memory);
        run("math", 60_000, SmallIntrinsics::math);
        run("clocks", 3000, SmallIntrinsics::clocks);
        run("faults", 8000, SmallIntrinsics::faults);
        for (int i = 0; i < POWERS.length; i++) {
            double x = real(), y = i % 9 == 0 ? 0.5 : i % 9 == 1 ? i % 7 - 3 : real();
            POWERS[i] = new double[] {x, y, Math.pow(x, y)};
        }
        run("power", 20_000, SmallIntrinsics::power);
        run("vectors", 400, SmallIntrinsics::vectors);
    }
}
