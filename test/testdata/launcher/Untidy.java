import java.io.*;
import java.net.*;
import java.nio.channels.*;

/** Uses the standard streams, then ends with a file open and mapped, and with threads blocked on descriptors. */
public class Untidy {
    static void block(java.util.concurrent.Callable<?> call) throws Exception {
        Thread thread = new Thread(new java.util.concurrent.FutureTask<>(call));
        thread.setDaemon(true);
        thread.start();
        for (StackTraceElement[] trace = {}; trace.length == 0 || !trace[0].isNativeMethod(); trace = thread.getStackTrace()) Thread.sleep(2);
    }

    static Object kept;

    public static void main(String[] args) throws Exception {
        System.out.println(new BufferedReader(new InputStreamReader(System.in)).readLine());
        new ProcessBuilder("sh", "-c", "echo child; echo complaint >&2").inheritIO().start().waitFor();
        var file = new RandomAccessFile(args[0], "rw");
        kept = new Object[] {file, file.getChannel().map(FileChannel.MapMode.READ_WRITE, 0, 10)};
        block(new ServerSocket(0, 1, InetAddress.getLoopbackAddress())::accept);
        block(Selector.open()::select);
        block(System.in::read);
    }
}
