package surface;

import org.openjdk.jcstress.annotations.*;
import org.openjdk.jcstress.infra.results.*;

/** A search that is long enough to take idle cores. Only its last execution loads a class, which starts it again. */
@JCStressTest @State
@Outcome(id = "16", expect = Expect.ACCEPTABLE)
public class Crowd {
    record Late(int value) {}

    int sum;

    synchronized int add() { return ++sum; }

    @Actor public void a() { for (int i = 0; i < 8; i++) if (add() == 9 && i == 0) new Late(i); }
    @Actor public void b() { for (int i = 0; i < 8; i++) add(); }
    @Arbiter public void total(I_Result r) { r.r1 = sum; }
}
