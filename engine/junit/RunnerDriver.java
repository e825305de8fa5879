package ajvm.junit;

import java.util.regex.Pattern;
import org.junit.runner.*;
import org.junit.runner.manipulation.Filter;
import org.junit.runner.notification.*;

/** Has a JUnit 4 class's own runner run one method, with each of its sets of parameters. */
final class RunnerDriver extends RunListener {
    private final Class<?> type;
    private final Filter filter;
    private Failure failure;
    private String skipped = "its runner does not run it";
    private int completed;

    RunnerDriver(Class<?> type, String method) {
        // Runners put the parameters after the name.
        Pattern name = Pattern.compile(Pattern.quote(method) + "(\\P{javaJavaIdentifierPart}.*)?", Pattern.DOTALL);
        this.type = type;
        filter = new Filter() {
            @Override
            public boolean shouldRun(Description test) {
                for (Description child : test.getChildren()) {
                    if (shouldRun(child)) return true;
                }
                return test.getMethodName() != null && name.matcher(test.getMethodName()).matches();
            }

            @Override
            public String describe() {
                return method;
            }
        };
    }

    /** Throws the first failure. Gives the reason if all was skipped, or else null. */
    String run() throws Throwable {
        RunNotifier notifier = new RunNotifier();
        notifier.addListener(this);
        Request.aClass(type).filterWith(filter).getRunner().run(notifier);
        if (failure == null) return completed > 0 ? null : skipped;
        System.out.println("JUnit: " + failure.getTestHeader() + " has failed");
        throw failure.getException();
    }

    @Override
    public void testFinished(Description test) {
        completed++;
    }

    @Override
    public void testFailure(Failure next) {
        if (failure == null) failure = next;
    }

    @Override
    public void testAssumptionFailure(Failure assumption) {
        if (assumption.getDescription().isTest()) completed--;
        skipped = "an assumption does not hold";
    }
}
