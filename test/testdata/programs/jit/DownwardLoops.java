import java.util.Arrays;

/** Loops that count down, at every length and with every overlap that a vector or an unrolled turn could get wrong. */
public class DownwardLoops {
    static void shift(int[] to, int[] from, int distance, int top, int bottom) {
        for (int i = top; i >= bottom; i--) to[i] = from[i + distance] + i;
    }

    static void knapsack(long[] ways, int coin) {
        for (int i = ways.length - 1; i > coin; i--) ways[i] += ways[i + -coin];
    }

    static int sums(byte[] bytes, int[] ints, int top) {
        int sum = 0, most = 0, hash = 1;
        for (int i = top; i > 0; i--) bytes[i] = (byte) (bytes[i] ^ bytes[i - 1]);
        for (int i = top; i >= 0; i--) sum += bytes[i];
        for (int i = top; i >= 0; i--) most = Math.max(most, ints[i]);
        for (int i = top; i >= 0; i--) hash = 31 * hash + ints[i];
        for (int i = top; i > 1; i -= 3) sum = sum * 7 ^ ints[i];
        return sum + most + hash;
    }

    static long nearTheBottom(int top, int bottom) {
        long total = 0;
        for (int i = top; i > bottom; i--) total = total * 3 + i;
        return total;
    }

    public static void main(String[] args) {
        int[] ints = new int[9100], other = new int[9100];
        byte[] bytes = new byte[9100];
        long[] ways = new long[300];
        long check = 0;
        Arrays.setAll(other, i -> i * 0x9e3779b9);
        Arrays.fill(ways, 1);
        for (int round = 0; round < 20_000; round++) {
            int top = round % 997 == 0 ? 9000 : 30 + round % 150;
            shift(ints, round % 3 == 0 ? other : ints, round % 41 - 20, top, 20 + round % 13);
            knapsack(ways, 1 + round % 19);
            bytes[round % 150] += round;
            check = check * 31 + sums(bytes, ints, top) + ways[299 - round % 7];
            check += nearTheBottom(Integer.MIN_VALUE + top, Integer.MIN_VALUE + round % 3);
        }
        System.out.println(check + " " + Arrays.hashCode(ints) + " " + Arrays.hashCode(bytes) + " " + Arrays.hashCode(ways));
    }
}
