import java.lang.ref.PhantomReference;
import java.lang.ref.ReferenceQueue;
import java.lang.ref.SoftReference;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;

/** A collection clears weak and phantom references. Soft ones last until memory is short. */
public class References {
    public static void main(String[] args) throws InterruptedException {
        ReferenceQueue<Object> queue = new ReferenceQueue<>();
        var soft = new SoftReference<>(new Object());
        var weak = new WeakReference<>(new Object());
        var phantom = new PhantomReference<>(new Object(), queue);

        System.gc();
        System.out.println("weak is cleared: " + weak.refersTo(null));
        System.out.println("phantom is enqueued: " + (queue.remove() == phantom));
        System.out.println("soft is cleared: " + soft.refersTo(null));
        try {
            for (List<long[]> kept = new ArrayList<>(); ; ) kept.add(new long[1000]);
        } catch (OutOfMemoryError e) {
            System.out.println("soft is cleared before OutOfMemoryError: " + soft.refersTo(null));
        }
    }
}
