import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;

/** What the programs of this group share. It has no expected output, so it is not run itself. */
class Show {
    interface Action {
        void run() throws Exception;
    }

    static String outcome(Callable<?> call) {
        try {
            return String.valueOf(call.call());
        } catch (Exception e) {
            return e.toString();
        }
    }

    static void value(String what, Callable<?> call) {
        System.out.println(what + ": " + outcome(call));
    }

    static void action(String what, Action action) {
        value(what, () -> {
            action.run();
            return "done";
        });
    }

    /** Starts a call on another thread, and wakes it once it is inside the native method of that name. */
    static void woken(String what, String blockedIn, Callable<?> call, java.util.function.Function<Thread, Action> wake)
            throws Exception {
        var result = new CompletableFuture<String>();
        Thread thread = new Thread(() -> result.complete(outcome(call)));
        thread.start();
        while (!result.isDone() && !isIn(thread, blockedIn)) Thread.sleep(2);
        wake.apply(thread).run();
        System.out.println(what + ": " + result.get());
    }

    static boolean isIn(Thread thread, String method) {
        StackTraceElement[] trace = thread.getStackTrace();
        return trace.length > 0 && trace[0].isNativeMethod() && trace[0].getMethodName().equals(method);
    }
}
