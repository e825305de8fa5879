package my.pkg;

import org.openjdk.jcstress.annotations.*;
import org.openjdk.jcstress.infra.results.I_Result;

@JCStressTest
@Outcome(id = {"0", "1"}, expect = Expect.ACCEPTABLE)
@State
public class MyTest {
    int x;

    @Actor
    public void writer() {
        x = 1;
    }

    @Actor
    public void reader(I_Result r) {
        r.r1 = x;
    }
}

class Main {
    public static void main(String[] args) {}
}
