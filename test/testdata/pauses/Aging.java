import java.util.Random;

/** Replaces long-lived objects at random, which calls for every kind of collection. */
public class Aging {
    public static void main(String[] args) {
        Random random = new Random(1);
        byte[][] kept = new byte[40_000][];
        for (int i = 0; i < 2_000_000; i++) {
            kept[i % 8 == 0 ? random.nextInt(kept.length) : 0] = new byte[300 + random.nextInt(400)];
        }
        System.gc();
    }
}
