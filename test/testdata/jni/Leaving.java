import java.net.*;

/** Has leaving.c unloaded, and then leaves with its output still in C's buffers. */
public class Leaving {
    public static class Guest {
        static { System.loadLibrary("leaving"); }
    }

    static native void print();

    static void loadAndForget() throws Exception {
        try (URLClassLoader loader = new URLClassLoader(new URL[] {Leaving.class.getProtectionDomain().getCodeSource().getLocation()}, null)) {
            Class.forName("Leaving$Guest", true, loader);
        }
    }

    static void load() throws InterruptedException {
        for (int tries = 0; ; tries++) {
            try {
                System.loadLibrary("leaving");
                return;
            } catch (UnsatisfiedLinkError e) { // the other loader still has it
                if (tries == 1000) throw e;
                Thread.sleep(10);
            }
        }
    }

    public static void main(String[] args) throws Exception {
        loadAndForget();
        for (int tries = 0; tries < 1000 && System.getProperty("closed") == null; tries++) {
            System.gc();
            Thread.sleep(10);
        }
        System.out.println(System.getProperty("closed"));
        load();
        print();
        if (Boolean.getBoolean("exit")) System.exit(0);
    }
}
