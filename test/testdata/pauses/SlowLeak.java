/** Leaks a little and wastes much, so that each full collection finds a little less room. */
public class SlowLeak {
    static Object[] kept;
    static Object waste;

    public static void main(String[] args) {
        try {
            for (int turn = 0; ; turn++) {
                waste = new long[2];
                if (turn % 16 == 0) kept = new Object[] {kept};
            }
        } catch (OutOfMemoryError e) {
            kept = null;
            System.out.println(e.getMessage());
        }
    }
}
