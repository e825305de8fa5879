import static org.junit.Assert.*;

import java.util.*;
import org.junit.*;
import org.junit.experimental.theories.*;
import org.junit.rules.*;
import org.junit.runner.RunWith;
import org.junit.runners.Parameterized;

/** JUnit 4's ways to write a test. A test's name ends in Bug if it must fail, and in Skipped if it must be skipped. */
public class Four {
    static volatile int count;

    static void loseAnUpdate() throws InterruptedException {
        Thread other = new Thread(() -> count++);
        other.start();
        count++;
        other.join();
        assertEquals(2, count);
    }

    public abstract static class Base {
        static String order = "";

        @BeforeClass public static void once() { order += "A"; }
        @Before public void first() { order += "B"; }
        @Test public void inherited() { assertEquals("ABDC", order); }
        @Test public void overriddenBug() throws Exception { }
    }

    public static class Plain extends Base {
        @Before public void c() { order += "C"; }
        @Before public void d() { order += "D"; }
        @Override public void overriddenBug() throws Exception { loseAnUpdate(); }
        @Test(expected = IllegalStateException.class, timeout = 1) public void expects() { throw new IllegalStateException(); }
        @Test(expected = IllegalStateException.class) public void throwsNothingBug() { }
        @Test public void assumesSkipped() { Assume.assumeTrue(false); }
        @Ignore @Test public void ignoredSkipped() { fail(); }
    }

    public static class Faulty {
        @Test public void exitsBug() { System.exit(0); }
        @Test void notPublicBug() { }
    }

    /** The same through JUnit's runner. */
    public static class Ruled extends Plain {
        static int opened;

        @ClassRule public static ExternalResource resource = new ExternalResource() { protected void before() { opened++; } };
        @Rule public Timeout limit = Timeout.millis(5);
        @Rule public TestName name = new TestName();
        @SuppressWarnings("deprecation") @Rule public ExpectedException thrown = ExpectedException.none();

        @Test public void obeysRules() throws Exception {
            assertEquals("1 obeysRules", opened + " " + name.getMethodName());
            Thread.sleep(100);
            thrown.expectMessage("meant");
            throw new Exception("meant");
        }

        @Test public synchronized void waitsForEverBug() throws Exception { while (count == 0) wait(); }
    }

    @RunWith(Parameterized.class)
    public static class Parameters {
        @Parameterized.Parameters(name = "{0} threads") public static List<Integer> threads() { return List.of(1, 2); }
        @Parameterized.Parameter public int threads;

        @Test public void counts() { assertTrue(threads > 0); }
        @Test public void countsBug() throws Exception { if (threads == 2) loseAnUpdate(); }
    }

    @RunWith(Theories.class)
    public static class Theoretical {
        @DataPoints public static int[] points = {1, 2};

        @Theory public void theoryBug(int threads) throws Exception { if (threads == 2) loseAnUpdate(); }
    }

    public static class Three extends junit.framework.TestCase {
        boolean ready;

        protected void setUp() { ready = true; }
        public void testReady() { assertTrue(ready); }
        public void testBug() throws Exception { loseAnUpdate(); }
    }
}
