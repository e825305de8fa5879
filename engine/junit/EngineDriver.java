package ajvm.junit;

import java.io.InputStream;
import java.lang.reflect.*;
import java.util.*;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.engine.JupiterTestEngine;
import org.junit.platform.commons.support.AnnotationSupport;
import org.junit.platform.engine.*;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.engine.support.descriptor.MethodSource;

/**
 * Has Jupiter's engine run one method, with each of its sets of arguments.
 *
 * <p>It does without the launcher, which is not on a Maven project's class path and would discover the test anew in each
 * execution. What the engine asks of a launcher grows with each release, so that part goes by reflection.
 */
final class EngineDriver implements EngineExecutionListener, ConfigurationParameters {
    private final TestEngine engine = new JupiterTestEngine();
    private final Properties settings = new Properties();
    private final TestDescriptor root;
    private final Constructor<?> newRequest =
            Collections.max(List.of(ExecutionRequest.class.getDeclaredConstructors()), Comparator.comparingInt(Constructor::getParameterCount));
    private String misdeclared;
    private Throwable failure;
    private String skipped = "it has no invocations";
    private boolean completed;

    /** The path is the method's name, after those of the nested classes that lead to it. */
    EngineDriver(Class<?> type, String path) throws Exception {
        try (InputStream file = ClassLoader.getSystemResourceAsStream("junit-platform.properties")) {
            if (file != null) settings.load(file);
        }
        settings.putAll(System.getProperties());
        settings.setProperty("junit.jupiter.execution.parallel.enabled", "false");
        settings.setProperty("junit.jupiter.execution.timeout.mode", "disabled");

        List<DiscoverySelector> chosen = new ArrayList<>();
        for (TestDescriptor test : discover(List.of(DiscoverySelectors.selectClass(type))).getDescendants()) {
            UniqueId id = test.getUniqueId();
            if (test.getSource().orElse(null) instanceof MethodSource source && pathOf(id).equals(path)) {
                // The check does the repeating.
                boolean repeats = AnnotationSupport.isAnnotated(source.getJavaMethod(), RepeatedTest.class);
                chosen.add(DiscoverySelectors.selectUniqueId(repeats ? id.append("test-template-invocation", "#1") : id));
            }
        }
        if (chosen.isEmpty()) throw new IllegalArgumentException("Jupiter's engine does not take " + path + " for a test");
        root = discover(chosen);
        newRequest.setAccessible(true);
    }

    private static String pathOf(UniqueId id) {
        StringJoiner path = new StringJoiner(".");
        id.getSegments().stream().skip(2).forEach(segment -> path.add(segment.getValue().split("\\(")[0]));
        return path.toString();
    }

    private TestDescriptor discover(List<DiscoverySelector> selectors) {
        InvocationHandler answers = (self, method, arguments) -> switch (method.getName()) {
            case "getSelectorsByType" -> selectors.stream().filter(((Class<?>) arguments[0])::isInstance).toList();
            case "getFiltersByType" -> List.of();
            default -> supply(method.getReturnType());
        };
        return engine.discover((EngineDiscoveryRequest) proxy(EngineDiscoveryRequest.class, answers), UniqueId.forEngine(engine.getId()));
    }

    private static Object proxy(Class<?> type, InvocationHandler answers) {
        return Proxy.newProxyInstance(type.getClassLoader(), new Class<?>[] {type}, answers);
    }

    /** The least that will do for one of a launcher's things. */
    private Object supply(Class<?> type) throws ReflectiveOperationException {
        if (type.isInstance(this)) return this;
        if (type == TestDescriptor.class) return root;
        if (type.getSimpleName().equals("CancellationToken")) return type.getMethod("disabled").invoke(null);
        if (type.isInterface()) return proxy(type, this::answerBlandly);
        // The store of a request, which lies in that of a session.
        Constructor<?> store = type.getConstructor(type);
        return store.newInstance(store.newInstance((Object) null));
    }

    private Object answerBlandly(Object self, Method method, Object[] arguments) throws ReflectiveOperationException {
        // From 5.13 on, the engine leaves it to the launcher to fail over a class that is wrongly declared.
        if (method.getName().equals("issueEncountered")) {
            Class<?> issue = method.getParameterTypes()[1];
            if (issue.getMethod("severity").invoke(arguments[1]).toString().equals("ERROR")) {
                misdeclared = (String) issue.getMethod("message").invoke(arguments[1]);
            }
        }
        return method.getReturnType() == boolean.class ? false : null;
    }

    /** Throws the first failure. Gives the reason if all was skipped, or else null. */
    String run() throws Throwable {
        if (misdeclared != null) throw new IllegalStateException(misdeclared);
        List<Object> arguments = new ArrayList<>();
        for (Class<?> type : newRequest.getParameterTypes()) arguments.add(supply(type));
        engine.execute((ExecutionRequest) newRequest.newInstance(arguments.toArray()));
        if (failure != null) throw failure;
        return completed ? null : skipped;
    }

    @Override
    public void executionSkipped(TestDescriptor test, String reason) {
        skipped = reason;
    }

    @Override
    public void executionFinished(TestDescriptor test, TestExecutionResult result) {
        switch (result.getStatus()) {
            case SUCCESSFUL -> completed |= test.isTest();
            case ABORTED -> skipped = "an assumption does not hold";
            case FAILED -> {
                if (failure != null) return;
                System.out.println("JUnit: " + test.getDisplayName() + " has failed");
                failure = result.getThrowable().orElseThrow();
            }
        }
    }

    // Not every release has all of these to override.

    public Optional<String> get(String key) {
        return Optional.ofNullable(settings.getProperty(key));
    }

    public Optional<Boolean> getBoolean(String key) {
        return get(key).map(Boolean::parseBoolean);
    }

    public Set<String> keySet() {
        return settings.stringPropertyNames();
    }

    @SuppressWarnings("deprecation")
    public int size() {
        return settings.size();
    }
}
