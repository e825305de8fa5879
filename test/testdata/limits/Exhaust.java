import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.channels.Pipe;
import java.nio.channels.Selector;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.locks.LockSupport;

/** Repeats what each argument names until it fails, prints how, and keeps what it has got. */
public class Exhaust {
    static final List<Object> kept = new ArrayList<>();

    static int recurse(int depth) { return recurse(depth + 1) + 1; }

    public static Object reflect() throws Exception { return Exhaust.class.getMethod("reflect").invoke(null); }

    static Thread parkedThread() {
        var thread = new Thread(() -> {
            while (true) LockSupport.park();
        });
        thread.setDaemon(true);
        thread.start();
        return thread;
    }

    static Object write(String path) throws Exception {
        try (var out = new FileOutputStream(path, true)) {
            out.write(new byte[1 << 16]);
        }
        return null;
    }

    static Object map() throws Exception {
        try (var file = FileChannel.open(Path.of(System.getProperty("java.home"), "lib", "modules"))) {
            return file.map(FileChannel.MapMode.READ_ONLY, 0, file.size());
        }
    }

    static Callable<Object> step(String name) {
        return switch (name) {
            case "heap" -> () -> new byte[1 << 20];
            case "stack" -> () -> recurse(0);
            case "reflection" -> Exhaust::reflect;
            case "threads" -> Exhaust::parkedThread;
            case "buffers" -> () -> ByteBuffer.allocateDirect(8 << 20);
            case "mappings" -> Exhaust::map;
            case "files" -> () -> new FileInputStream("/dev/null");
            case "sockets" -> () -> new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
            case "selectors" -> Selector::open;
            case "pipes" -> Pipe::open;
            case "folders" -> () -> Files.list(Path.of("."));
            case "processes" -> () -> new ProcessBuilder("cat").start();
            case "device" -> () -> write("/dev/full");
            case "file" -> () -> write("file");
            default -> throw new IllegalArgumentException(name);
        };
    }

    public static void main(String[] args) {
        for (String name : args) {
            Callable<Object> step = step(name);
            try {
                while (true) kept.add(step.call());
            } catch (Throwable problem) {
                if (name.equals("heap")) kept.clear();
                while (problem instanceof ReflectiveOperationException) problem = problem.getCause();
                System.out.println(problem);
            }
        }
        System.gc();
        System.exit(System.out.checkError() ? 3 : 0);
    }
}
