// vm: -Xms256m -Xmx256m
// Replaces the entries of a table of 60 MB at random. Every region of the old generation decays at the same
// slow rate, and every young survivor hangs on a dirty card of its own.
public class RandomCache {
    static final int WORK = 6000000;

    record Entry(long key, byte[] value) {}

    public static void main(String[] args) {
        int scale = args.length > 0 ? Integer.parseInt(args[0]) : 100;
        Entry[] table = new Entry[400_000];
        long seed = 5, sum = 0;
        for (int i = 0; i < WORK / 100 * scale; i++) {
            seed = seed * 6364136223846793005L + 1442695040888963407L;
            int at = (int) (seed >>> 33) % table.length;
            if (table[at] != null) sum = sum * 31 + table[at].key + table[at].value.length;
            table[at] = new Entry(seed, new byte[80 + (i & 63)]);
        }
        System.out.println("RandomCache " + sum);
    }
}
