import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.InvocationTargetException;

/** A loader fails once. A LinkageError stays with the reference that met it, and a lack of room decides nothing (JVMS 5.4.3, 5.4.4). */
public class FailingOnce {
    public static class Target {
        public static void call() {}
        private static void secret() {}
    }

    public static class Caller implements Runnable {
        public void run() { Target.call(); }
    }

    public static class Nestmate implements Runnable {
        public void run() { Target.secret(); }
    }

    public static class HostAsker implements Runnable {
        public void run() { System.out.println("    host " + getClass().getNestHost().getName()); }
    }

    static class OwnError extends ClassFormatError {
        OwnError(int code) { super("code " + code); }
    }

    static class Loader extends ClassLoader {
        final String victim;
        Throwable failure;

        Loader(String victim, Throwable failure) {
            this.victim = victim;
            this.failure = failure;
        }

        @SuppressWarnings("unchecked")
        <T extends Throwable> void fail() throws T {
            T thrown = (T) failure;
            failure = null;
            throw thrown;
        }

        @Override
        protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
            if (!name.startsWith("FailingOnce")) return super.loadClass(name, resolve);
            if (name.equals(victim) && failure != null) this.<RuntimeException>fail();
            try (InputStream in = getResourceAsStream(name + ".class")) {
                byte[] file = in.readAllBytes();
                return defineClass(name, file, 0, file.length);
            } catch (IOException e) {
                throw new AssertionError(e);
            }
        }
    }

    static void twice(String user, String victim, Throwable failure) throws Exception {
        System.out.println(user + " after " + failure);
        Runnable use = (Runnable) new Loader(victim, failure).loadClass("FailingOnce$" + user).getConstructor().newInstance();
        for (int i = 0; i < 2; i++) {
            try {
                use.run();
                System.out.println("    works");
            } catch (IllegalAccessError e) {
                System.out.println("    no access");
            } catch (Throwable e) {
                System.out.println("    " + e + ", caused by " + e.getCause());
            }
        }
    }

    public static void main(String[] args) throws Exception {
        Throwable[] failures = {
            new ClassNotFoundException("gone"), new ClassFormatError("bad"), new LinkageError("odd", new IOException("why")),
            new StackOverflowError(), new OutOfMemoryError(), new IllegalStateException("closed"),
        };
        for (Throwable failure : failures) {
            twice("Caller", "FailingOnce$Target", failure);
            twice("Nestmate", "FailingOnce", failure);
            twice("HostAsker", "FailingOnce", failure);
        }

        // Neither class has a constructor that takes a message.
        Error own = new OwnError(7);
        own.initCause(new InvocationTargetException(null));
        Runnable use = (Runnable) new Loader("FailingOnce$Target", own).loadClass("FailingOnce$Caller").getConstructor().newInstance();
        for (int i = 0; i < 2; i++) {
            try {
                use.run();
            } catch (LinkageError e) {
                System.out.println("fails to link");
            }
        }
    }
}
