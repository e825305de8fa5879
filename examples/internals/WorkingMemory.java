/** The reader may see the flag and still hold the old data in its working memory, as neither field is volatile. */
public class WorkingMemory {
    int data;
    boolean ready;

    public static void main(String[] args) throws InterruptedException {
        int stale = 0;
        for (int round = 0; round < 1000; round++) {
            WorkingMemory shared = new WorkingMemory();
            Thread writer = new Thread(() -> {
                shared.data = 42;
                shared.ready = true;
            });
            writer.start();
            while (!shared.ready) Thread.yield();
            if (shared.data == 0) stale++;
            writer.join();
        }
        System.out.println(stale > 0 ? "some reads were stale" : "no read was stale");
    }
}
