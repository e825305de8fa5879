import java.util.function.IntUnaryOperator;

/** Defines a class in one loader after another, and runs some of them until they are compiled. */
public class Throwaway extends ClassLoader {
    public static class Plugin implements IntUnaryOperator {
        static final int[] TABLE = new int[16];

        public int applyAsInt(int x) {
            IntUnaryOperator step = y -> y * 31 + ++TABLE[y & 15];
            return step.applyAsInt(x);
        }
    }

    public static void main(String[] args) throws Exception {
        byte[] bytes = Throwaway.class.getResourceAsStream("Throwaway$Plugin.class").readAllBytes();
        for (int i = 0, x = 0; i < Integer.parseInt(args[0]); i++) {
            Class<?> c = new Throwaway().defineClass(null, bytes, 0, bytes.length);
            IntUnaryOperator op = (IntUnaryOperator) c.getConstructor().newInstance();
            for (int calls = i % 20 == 0 ? 20_000 : 1; calls > 0; calls--) x = op.applyAsInt(x);
        }
        if (args.length > 1) System.gc();
    }
}
