import java.util.Random;

/** Replaces the entries of a cache at random, so that garbage arises in both generations. */
public class Churn {
    public static void main(String[] args) {
        byte[][] cache = new byte[100_000][];
        Random random = new Random(1);
        for (int turn = 0; turn < 5_000_000; turn++) cache[random.nextInt(cache.length)] = new byte[100];
    }
}
