/** Says when its loop is sure to be running as compiled code, given -Xbatch, and never ends. */
public class Endless {
    static long spin(long turns) {
        long x = 1;
        for (long i = 0; i != turns; i++) x = x * 31 + i;
        return x;
    }

    public static void main(String[] args) {
        for (int i = 0; i < 20_000; i++) spin(10);
        System.out.println("spinning");
        System.out.println(spin(-1));
    }
}
