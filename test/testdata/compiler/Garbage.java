/** Makes a hundred million objects that do not escape, and locks them if asked. */
public class Garbage {
    static final class Pair {
        final int a, b;
        Pair(int a, int b) { this.a = a; this.b = b; }
        int sum() { return a + b; }
        synchronized int lockedSum() { return a + b; }
    }

    static long round(int r, boolean locks) {
        long sum = 0;
        for (int i = 0; i < 1000; i++) sum += locks ? new Pair(i, r).lockedSum() : new Pair(i, r).sum();
        return sum;
    }

    public static void main(String[] args) {
        long sum = 0;
        for (int r = 0; r < 100_000; r++) sum += round(r, args.length > 0);
        System.out.println(sum);
    }
}
