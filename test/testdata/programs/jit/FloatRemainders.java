import java.util.Random;

/** Remainders of edge values, of near multiples and of random bits, often enough to be compiled. */
public class FloatRemainders {
    static final double[] EDGES = {0, Double.MIN_VALUE, Float.MIN_VALUE, Double.MIN_NORMAL, 0.1, 1, 3.7, 360, 0x1p24, 0x1p53, Float.MAX_VALUE,
        Double.MAX_VALUE, Double.POSITIVE_INFINITY, Double.NaN};

    static long both(double x, double y) {
        return Double.doubleToLongBits(x % y) * 31 + Float.floatToIntBits((float) x % (float) y) + Double.doubleToLongBits(x % 3.7) + Double.doubleToLongBits(y % y);
    }

    public static void main(String[] args) {
        Random random = new Random(1);
        long edges = 0, multiples = 0, any = 0;
        for (int i = 0; i < 100_000; i++) {
            double x = EDGES[random.nextInt(EDGES.length)], y = EDGES[random.nextInt(EDGES.length)];
            edges = edges * 31 + both(random.nextBoolean() ? x : -x, random.nextBoolean() ? y : -y);
            double divisor = random.nextDouble() * 100, multiple = divisor * (random.nextLong() >> random.nextInt(64));
            multiples = multiples * 31 + both(multiple + Math.ulp(multiple) * (i % 3 - 1), divisor);
            any = any * 31 + both(Double.longBitsToDouble(random.nextLong()), Double.longBitsToDouble(random.nextLong()));
        }
        System.out.println(edges + " " + multiples + " " + any);
    }
}
