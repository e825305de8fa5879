import static org.junit.jupiter.api.Assertions.*;

import java.lang.annotation.*;
import java.time.Duration;
import java.util.stream.Stream;
import org.junit.jupiter.api.*;
import org.junit.jupiter.api.condition.*;
import org.junit.jupiter.api.extension.*;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.*;

/** Jupiter's ways to write a test. A test's name ends in Bug if it must fail, and in Skipped if it must be skipped. */
class Five {
    static volatile int count;

    static void loseAnUpdate() throws InterruptedException {
        Thread other = new Thread(() -> count++);
        other.start();
        count++;
        other.join();
        assertEquals(2, count);
    }

    @Retention(RetentionPolicy.RUNTIME) @Test @Tag("threads") @interface Concurrent { }

    interface Contract {
        StringBuilder order();

        @BeforeEach default void first() { order().append("B"); }
        @Test default void inInterfaceBug() throws Exception { loseAnUpdate(); }
    }

    @TestInstance(TestInstance.Lifecycle.PER_CLASS)
    static class Plain implements Contract {
        final StringBuilder order = new StringBuilder();

        public StringBuilder order() { return order; }
        @BeforeAll void once() { order.append("A"); }
        @BeforeEach void c() { order.append("C"); }
        @BeforeEach void d() { order.append("D"); }

        @Concurrent void composedBug() throws Exception { loseAnUpdate(); }
        @RepeatedTest(1000) @Timeout(1) void repeated() throws Exception { Thread.sleep(2000); assertEquals(0, count++); }
        @Test void preemptive() { assertTimeoutPreemptively(Duration.ofMillis(5), () -> Thread.sleep(1)); }
        @Test void assumesSkipped() { Assumptions.assumeTrue(false); }
        @Test @Disabled void disabledSkipped() { fail(); }

        @Nested class Inner {
            @BeforeEach void e() { order.append("E"); }
            @AfterEach void last() { assertEquals("ABCDE", order.toString()); }
            @Test void ordered() { }

            @Nested class Innermost {
                @Test void nestedBug() throws Exception { loseAnUpdate(); }
            }
        }
    }

    static class Answer implements ParameterResolver {
        public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) { return parameter.getParameter().getType() == Long.class; }
        public Object resolveParameter(ParameterContext parameter, ExtensionContext context) { return 42L; }
    }

    enum Load { LIGHT, HEAVY }

    /** The same through JUnit's engine, and more. */
    @ExtendWith(Answer.class)
    static class Extended extends Plain {
        static int callbacks;

        @RegisterExtension static BeforeEachCallback callback = context -> callbacks++;

        static Stream<Arguments> pairs() { return Stream.of(Arguments.of(1, "1"), Arguments.of(2, "2")); }

        @Test void injected(Long answer, TestInfo info) { assertEquals("42 1 injected", answer + " " + callbacks + " " + info.getTestMethod().get().getName()); }
        @ParameterizedTest @MethodSource("pairs") @CsvSource("3, 3") void sources(int number, String text) { assertEquals(text, "" + number); }
        @ParameterizedTest @EnumSource void enumBug(Load load) throws Exception { if (load == Load.HEAVY) loseAnUpdate(); }
        @TestFactory Stream<DynamicTest> factoryBug() { return Stream.of(DynamicTest.dynamicTest("counts", Five::loseAnUpdate)); }
        @Test @EnabledOnOs(OS.WINDOWS) void conditionSkipped() { fail(); }
    }

    static class Faulty {
        @BeforeAll void notStatic() { }
        @Test void neverRunsBug() { }
    }
}
