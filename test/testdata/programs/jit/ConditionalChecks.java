// vm: -Xbatch -Xmn1m
/**
 * A check behind an invariant branch leaves the inner loop, but holds only on that branch.
 * No loop further out may move the access behind it, or an int would pass for a reference.
 */
public class ConditionalChecks {
    static final class Holder { int[] ref = new int[3]; }
    static final class Bits { int x; Bits(int x) { this.x = x; } }

    static Object kept;

    static int twoDeep(Object o, boolean isHolder, int n) {
        int sum = o.getClass() == String.class ? 1 : 0;
        for (int row = 0; row < n; row++) {
            for (int column = 0; column < n; column++) {
                if (isHolder) sum += ((Holder) o).ref.length;
                kept = new int[20];
            }
        }
        return sum;
    }

    static int threeDeep(Object o, boolean isHolder, int n) {
        int sum = o.getClass() == String.class ? 1 : 0;
        for (int plane = 0; plane < 3; plane++) {
            for (int row = 0; row < n; row++) {
                for (int column = 0; column < n; column++) {
                    if (isHolder) sum += ((Holder) o).ref.length;
                    kept = new int[20];
                }
            }
        }
        return sum;
    }

    static int ofNull(Holder holder, boolean present, int n) {
        int sum = 0;
        for (int row = 0; row < n; row++) {
            for (int column = 0; column < n; column++) {
                if (present) sum += holder.ref.length;
                kept = new int[20];
            }
        }
        return sum;
    }

    public static void main(String[] args) {
        Holder holder = new Holder();
        long sum = 0;
        for (int i = 0; i < 5_000; i++) {
            boolean use = i % 4 != 0;
            sum += twoDeep(holder, use, 5) + threeDeep(holder, use, 5) + ofNull(holder, use, 5);
        }
        System.out.println(sum);
        Bits bits = new Bits(0x7fffff01);
        System.out.println(twoDeep(bits, false, 300) + " " + threeDeep(bits, false, 300) + " " + ofNull(null, false, 300));
    }
}
