// Does to the outside what its first argument says, to the file or the loopback port that its second names.
import java.io.*;
import java.net.*;
import java.nio.file.*;

public class Effects {
    static native int twice(int number);

    static void check(boolean holds) {
        if (!holds) throw new AssertionError();
    }

    static void echo(int port) throws IOException {
        try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), port)) {
            socket.getOutputStream().write(7);
            check(socket.getInputStream().read() == 7);
        }
    }

    static void serveItself() throws Exception {
        try (ServerSocket server = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            Thread serving = new Thread(() -> {
                try (Socket socket = server.accept()) {
                    socket.getOutputStream().write(socket.getInputStream().read());
                } catch (IOException e) {
                    throw new UncheckedIOException(e);
                }
            });
            serving.start();
            echo(server.getLocalPort());
            serving.join();
        }
    }

    public static void main(String[] args) throws Exception {
        Thread other = new Thread(() -> { }, "<i>other\u001b[2J\n");
        other.start();
        switch (args[0]) {
            case "stream" -> new FileOutputStream(args[1]).close();
            case "channel" -> Files.writeString(Path.of(args[1]), "x");
            case "temporary" -> Files.delete(Files.writeString(Files.createTempFile(Path.of(args[1]), "a", "b"), "x"));
            case "unclosed" -> {
                check(new FileInputStream(args[1]).read() == 'x' && Files.list(Path.of(args[1]).getParent()).count() > 0);
                java.nio.ByteBuffer.allocateDirect(4 << 20);
            }
            case "input" -> check(System.in.read() == -1);
            case "socket" -> echo(Integer.parseInt(args[1]));
            case "server" -> serveItself();
            case "process" -> check(new ProcessBuilder("touch", args[1]).start().waitFor() == 0);
            case "native" -> { System.loadLibrary("effects"); check(twice(2) == 4); }
            case "exit" -> { other.join(); System.out.println("<b>leaving"); System.exit(3); }
            case "reflected" -> Integer.class.getMethod("parseInt", String.class).invoke(null, "x");
            case "pause" -> {
                new Thread(() -> { while (true) Thread.yield(); }).start();
                java.lang.management.ManagementFactory.getThreadMXBean().findDeadlockedThreads();
            }
            case "spin" -> { var never = new java.util.concurrent.atomic.AtomicBoolean(); while (!never.get()) Thread.sleep(1); }
        }
        other.join();
    }
}
