// vm: -Xbatch
import java.util.function.IntSupplier;

/** Classes of one shape follow each other through the same hot call sites. None may be taken for an unloaded one. */
public class Successors extends ClassLoader {
    public static class Base implements IntSupplier {
        public int getAsInt() { return 0; }
    }

    public static class Inheriting extends Base {}

    public static class One extends Base {
        public int getAsInt() { return 1; }
    }

    public static class Two extends Base implements Runnable {
        public int getAsInt() { return 2; }

        public void run() {}
    }

    static int ask(IntSupplier supplier) { return supplier.getAsInt() + (supplier instanceof Runnable ? 10 : 0); }

    static int sum(String name, int calls) throws Exception {
        byte[] bytes = Successors.class.getResourceAsStream("Successors$" + name + ".class").readAllBytes();
        int sum = 0;
        for (int loaders = 0; loaders < 20; loaders++) {
            Class<?> type = new Successors().defineClass(null, bytes, 0, bytes.length);
            var supplier = (IntSupplier) type.getConstructor().newInstance();
            if (type.isInstance("text") || !type.isInstance(supplier)) throw new AssertionError(name);
            for (int i = loaders == 0 ? calls : 1; i > 0; i--) sum += ask(supplier);
        }
        return sum;
    }

    public static void main(String[] args) throws Exception {
        for (int round = 0; round < 2; round++) {
            for (String name : new String[] {"Inheriting", "One", "Two"}) {
                System.out.println(name + " " + sum(name, 200_000));
                System.gc();
            }
        }
    }
}
