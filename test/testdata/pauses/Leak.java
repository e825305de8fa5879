import java.util.ArrayList;
import java.util.List;

/** Fills the heap from a static field, twice, and holds known values for a heap dump's reader. */
public class Leak {
    static class Base {
        long serial;
    }

    static class Node extends Base {
        boolean z = true;
        byte b = -2;
        char c = 'é';
        short s = -300;
        int i = 70_000;
        float f = 1.5f;
        double d = -2.25;
        int[] numbers = new int[1000];
        Node next;
    }

    static class Local {
        int uses;
    }

    static final long MARK = 0x0102030405060708L;
    static Node head;
    static long count;
    static double[] large = new double[300_000];
    static List<Runnable> lambdas = new ArrayList<>();

    static void fill(Local local) {
        while (true) {
            Node node = new Node();
            node.serial = count;
            node.numbers[999] = (int) count++;
            node.next = head;
            head = node;
            local.uses++;
        }
    }

    public static void main(String[] args) {
        large[299_999] = 0.5;
        lambdas.add(() -> System.out.println(args.length));
        for (int round = 0; round < 2; round++) {
            try {
                fill(new Local());
            } catch (OutOfMemoryError e) {
                head = null;
                System.out.println("caught");
            }
        }
    }
}
