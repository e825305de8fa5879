package surface;

import static org.openjdk.jcstress.annotations.Expect.*;

import org.openjdk.jcstress.annotations.*;
import org.openjdk.jcstress.infra.results.*;

/** Tests that do not pass. */
@Outcome(expect = ACCEPTABLE)
public class Trouble {
    @JCStressTest @State
    @Outcome(id = "1, .*", expect = ACCEPTABLE, desc = "By pattern.")
    @Outcome(id = "1, 0", expect = FORBIDDEN, desc = "By text.")
    @Outcome(expect = ACCEPTABLE_INTERESTING, desc = "By default.")
    public static class Graded {
        int data, ready;
        @Actor public void writer() { data = 1; ready = 1; }
        @Actor public void reader(II_Result r) { r.r1 = ready; r.r2 = data; }
    }

    @JCStressTest @State
    public static class Deadlock extends Trouble {
        final Object left = new Object(), right = new Object();
        @Actor public void a(I_Result r) { synchronized (left) { synchronized (right) { r.r1++; } } }
        @Actor public void b(I_Result r) { synchronized (right) { synchronized (left) { r.r1++; } } }
    }

    @JCStressTest @State
    public static class Throws extends Trouble {
        int divisor;
        @Actor public void a() { divisor = 1; }
        @Actor public void b(I_Result r) { r.r1 = 1 / divisor; }
    }

    @JCStressTest @State
    public static class Unbounded extends Trouble {
        volatile boolean stop;
        @Actor public void a(I_Result r) { while (!stop) r.r1++; }
        @Actor public void b() { stop = true; }
    }

    @JCStressTest @State
    public static class Greedy extends Trouble {
        @Actor public void a(I_Result r) { for (Object[] chain = null; ; chain = new Object[] {chain, new int[1000]}) r.r1++; }
    }

    @JCStressTest @State
    public static class Exits extends Trouble {
        @Actor public void a(I_Result r) { Runtime.getRuntime().halt(7); }
    }

    @JCStressTest @State
    public static class StartsThread extends Trouble {
        { new Thread().start(); }
        @Actor public void a(I_Result r) {}
    }
}
