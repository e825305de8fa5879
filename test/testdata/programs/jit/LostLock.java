// vm: -Xbatch -Xmx16m
/** With no room to rebuild an object that the compiler had removed, its frame is lost, but not the frame's lock. */
public class LostLock {
    static final Object LOCK = new Object();
    static Node head;

    record Node(Node next) {}
    static class Total { long a, b, c, d; }

    static long fill(int n) {
        synchronized (LOCK) {
            Total total = new Total();
            for (int i = 0; i < n; i++) {
                head = new Node(head);
                total.a += i;
            }
            return total.a;
        }
    }

    public static void main(String[] args) {
        for (int i = 0; i < 20_000; i++) {
            fill(20);
            head = null;
        }
        try {
            fill(Integer.MAX_VALUE);
        } catch (OutOfMemoryError e) {
            head = null;
            System.out.println("holds the lock: " + Thread.holdsLock(LOCK));
        }
    }
}
