import java.io.*;
import java.net.*;
import java.nio.ByteBuffer;
import java.nio.channels.*;
import java.time.Duration;
import java.util.*;
import java.util.concurrent.*;
import java.util.concurrent.locks.LockSupport;

/** Virtual threads that block on sockets, are interrupted, recurse, and look at stacks. */
public class VirtualThreads {
    static <T> T virtually(Callable<T> task) throws Exception {
        FutureTask<T> future = new FutureTask<>(task);
        Thread.startVirtualThread(future);
        return future.get();
    }

    static int recurse(int depth) {
        return depth == 0 ? 0 : 1 + recurse(depth - 1);
    }

    public static void main(String[] args) throws Exception {
        System.out.println(virtually(() -> recurse(5000)));
        List<String> methods = virtually(() -> StackWalker.getInstance().walk(s -> s.limit(2).map(f -> f.getMethodName().split("\\$")[0]).toList()));
        System.out.println(methods);
        Thread parked = Thread.ofVirtual().name("parked").start(LockSupport::park);
        while (parked.getState() != Thread.State.WAITING) Thread.sleep(1);
        System.out.println("listed: " + Thread.getAllStackTraces().containsKey(parked));
        System.out.println(Arrays.stream(parked.getStackTrace()).anyMatch(e -> e.getClassName().endsWith("LockSupport")));
        System.out.println("joined: " + parked.join(Duration.ofMillis(5)));
        LockSupport.unpark(parked);
        System.out.println("joined: " + parked.join(Duration.ofMinutes(1)));
        sockets();
        interruptedRead();
    }

    static void sockets() throws Exception {
        int clients = 100;
        try (var listener = new ServerSocket(0, clients, InetAddress.getLoopbackAddress());
                var pool = Executors.newVirtualThreadPerTaskExecutor()) {
            List<Future<Integer>> answers = new ArrayList<>();
            for (int i = 0; i < clients; i++) {
                int number = i;
                pool.submit(() -> {
                    try (Socket peer = listener.accept()) {
                        peer.getOutputStream().write(peer.getInputStream().read() + 1);
                    }
                    return null;
                });
                answers.add(pool.submit(() -> {
                    try (var socket = new Socket(listener.getInetAddress(), listener.getLocalPort())) {
                        socket.getOutputStream().write(number);
                        return socket.getInputStream().read();
                    }
                }));
            }
            int sum = 0;
            for (Future<Integer> answer : answers) sum += answer.get();
            System.out.println("sum: " + sum);
        }
    }

    static void interruptedRead() throws Exception {
        Pipe pipe = Pipe.open();
        Thread reader = Thread.startVirtualThread(() -> {
            try {
                pipe.source().read(ByteBuffer.allocate(1));
            } catch (IOException e) {
                System.out.println(e);
            }
        });
        while (reader.getState() != Thread.State.WAITING) Thread.sleep(1);
        reader.interrupt();
        reader.join();
    }
}
