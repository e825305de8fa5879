// vm: -Xbatch -Xmn1m
/** Inlining shows that a cast can never pass. The load behind it must not run, or an int would pass for a reference. */
public class WrongClassLoad {
    static final class A { int[] ref = new int[3]; }
    static final class B { int x; B(int x) { this.x = x; } }
    static class Box { Object o; }

    static Object kept;
    static boolean never;

    static int run(Box box, boolean holdsA, int n) {
        int sum = 0;
        for (int i = 0; i < n; i++) {
            if (holdsA) sum += ((A) box.o).ref.length;
            sum += new byte[64 + i].length;
        }
        return sum;
    }

    static int withB(int x) {
        Box box = new Box();
        box.o = kept = new B(x);
        return run(box, never, 50);
    }

    public static void main(String[] args) {
        Box withA = new Box();
        withA.o = new A();
        long sum = 0;
        for (int i = 0; i < 40_000; i++) sum += run(withA, true, 50) + withB(i * 0x9E3779B9 >>> (i & 15));
        System.out.println(sum);
    }
}
