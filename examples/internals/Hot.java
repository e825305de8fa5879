/** A hot loop over a small method whose objects never leave it. */
public class Hot {
    record Point(long x, long y) {
        Point plus(Point other) {
            return new Point(x + other.x, y + other.y);
        }
    }

    static long step(long n) {
        Point sum = new Point(n, 1).plus(new Point(2, n));
        return sum.x() ^ sum.y();
    }

    public static void main(String[] args) {
        long total = 0;
        for (int n = 0; n < 10_000_000; n++) total += step(n);
        System.out.println(total);
    }
}
