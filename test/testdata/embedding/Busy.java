import java.io.*;
import java.net.*;
import java.nio.ByteBuffer;
import java.nio.channels.*;
import java.nio.file.*;
import java.util.concurrent.*;
import java.util.concurrent.locks.LockSupport;

/** Has a thread in each state that a VM can be cancelled in, prints "ready", and never ends. */
public class Busy {
    interface Work { void run() throws Exception; }

    static final CountDownLatch started = new CountDownLatch(13);
    static volatile Object sink;

    static void forever(Work work) {
        new Thread(() -> {
            started.countDown();
            try {
                while (true) work.run();
            } catch (Exception e) {
                e.printStackTrace();
            }
        }).start();
    }

    public static void main(String[] args) throws Exception {
        Object held = new Object(), waited = new Object();
        var server = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
        var client = new Socket(server.getInetAddress(), server.getLocalPort());
        var accepted = server.accept();
        var file = FileChannel.open(Path.of(args[0]), StandardOpenOption.READ, StandardOpenOption.WRITE, StandardOpenOption.CREATE);
        var mapped = file.map(FileChannel.MapMode.READ_WRITE, 0, 1 << 20);
        var direct = ByteBuffer.allocateDirect(1 << 20);
        var selector = Selector.open();
        var watcher = FileSystems.getDefault().newWatchService();
        var cat = new ProcessBuilder("cat").start();
        synchronized (held) {
            forever(() -> { for (long i = 1; i != 0; i++); });
            forever(() -> sink = new byte[10_000]);
            forever(() -> Thread.sleep(3_600_000));
            forever(() -> LockSupport.parkNanos(3_600_000_000_000L));
            forever(() -> { synchronized (waited) { waited.wait(3_600_000); } });
            forever(() -> { synchronized (held) { sink = mapped; } });
            forever(client.getInputStream()::read);
            forever(() -> accepted.getInputStream().read());
            forever(server::accept);
            forever(selector::select);
            forever(watcher::take);
            forever(cat::waitFor);
            forever(() -> file.read(direct.clear(), 0));
            started.await();
            System.out.println("ready");
            while (true) System.out.println("more");
        }
    }
}
