import java.lang.ref.WeakReference;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.SynchronousQueue;

/** An object can rescue itself in finalize, but only once. */
public class Finalization {
    static final BlockingQueue<Finalization> rescued = new SynchronousQueue<>();

    @Override
    @SuppressWarnings({"deprecation", "removal"})
    protected void finalize() throws InterruptedException {
        System.out.println("finalize runs on " + Thread.currentThread().getName());
        rescued.put(this);
    }

    public static void main(String[] args) throws InterruptedException {
        new Finalization();
        System.gc();
        var again = new WeakReference<>(rescued.take());
        System.out.println("rescued");
        while (!again.refersTo(null)) System.gc();
        System.out.println("collected, with no second finalize");
    }
}
