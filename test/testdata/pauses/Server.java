import java.lang.management.ManagementFactory;
import java.lang.ref.SoftReference;
import java.util.ArrayList;
import java.util.List;

/** Does what a long-running server does, and never asks for a collection. */
public class Server {
    static Object garbage;

    public static class Plugin {
        static final Plugin INSTANCE = new Plugin();
        final byte[] state = new byte[100];
    }

    public static void main(String[] args) throws Exception {
        switch (args[0]) {
            case "redeploy" -> {
                byte[] file = Server.class.getResourceAsStream("Server$Plugin.class").readAllBytes();
                for (int i = 0; i < 20_000; i++) new Knobs.Loader().define(file).getConstructor().newInstance();
                System.out.println("unloaded most: " + (ManagementFactory.getClassLoadingMXBean().getUnloadedClassCount() > 5_000));
            }
            case "cache" -> {
                List<SoftReference<byte[]>> cache = new ArrayList<>();
                boolean kept = true;
                for (int i = 0; i < 30_000; i++) {
                    cache.add(new SoftReference<>(new byte[10_000]));
                    kept &= cache.get(0).get() != null;
                }
                System.out.println("kept the hot entry: " + kept + ", the cold one: " + (cache.get(1).get() != null));
            }
            default -> {
                Thread.currentThread().setName("loader");
                for (int i = 0; i < 30; i++) garbage = new byte[18 << 20];
                System.out.println("allocated");
            }
        }
    }
}
