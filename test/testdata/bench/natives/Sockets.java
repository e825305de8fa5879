import com.sun.net.httpserver.HttpServer;
import java.io.*;
import java.net.*;
import java.net.http.*;
import java.nio.ByteBuffer;
import java.nio.channels.*;
import java.nio.file.Path;
import java.security.KeyStore;
import java.util.*;
import java.util.concurrent.Callable;
import javax.net.ssl.*;

// Echoes on the loopback interface: blocking, selected, over HTTP and over TLS.
public class Sockets {
    static final InetAddress LOOPBACK = InetAddress.getLoopbackAddress();

    public static void main(String[] args) throws Throwable {
        System.setProperty("sun.net.httpserver.nodelay", "true");
        Cases cases = new Cases(args);
        cases.time("round-trips", 3000, count -> echoes(new ServerSocket(0, 50, LOOPBACK), Socket::new, 1, count, 64));
        cases.time("bulk", 1500, count -> echoes(new ServerSocket(0, 50, LOOPBACK), Socket::new, 1, count, 32768));
        cases.time("connections", 300, count -> echoes(new ServerSocket(0, 50, LOOPBACK), Socket::new, count, 1, 64));
        cases.time("selector", 200, count -> selected(count, 25));
        cases.time("thread-each", 100, count -> threadEach(count, 10));
        cases.time("datagrams", 10_000, count -> {
            long sum = 0;
            try (DatagramSocket from = new DatagramSocket(0, LOOPBACK); DatagramSocket to = new DatagramSocket(0, LOOPBACK)) {
                DatagramPacket sent = new DatagramPacket(new byte[100], 100, to.getLocalSocketAddress()), got = new DatagramPacket(new byte[200], 200);
                for (int i = 0; i < count; i++) {
                    from.send(sent);
                    to.receive(got);
                    sum += got.getLength();
                }
            }
            return sum;
        });
        cases.time("http", 150, Sockets::requests);
        cases.time("tls-handshakes", 5, count -> secureEchoes(cases, count, 1, 64));
        cases.time("tls-bulk", 200, count -> secureEchoes(cases, 1, count, 16384));
    }

    interface Connector { Socket connect(InetAddress address, int port) throws IOException; }

    static void inBackground(Callable<?> work) {
        Thread thread = new Thread(new java.util.concurrent.FutureTask<>(work));
        thread.setDaemon(true);
        thread.start();
    }

    static long echoes(ServerSocket server, Connector connector, int connections, int messages, int size) throws IOException {
        inBackground(() -> {
            for (byte[] buffer = new byte[size]; ; ) {
                try (Socket socket = server.accept()) {
                    socket.setTcpNoDelay(true);
                    while (socket.getInputStream().readNBytes(buffer, 0, size) > 0) socket.getOutputStream().write(buffer);
                }
            }
        });
        long sum = 0;
        byte[] message = new byte[size];
        try (server) {
            for (int c = 0; c < connections; c++) {
                try (Socket socket = connector.connect(LOOPBACK, server.getLocalPort())) {
                    socket.setTcpNoDelay(true);
                    for (int i = 0; i < messages; i++) {
                        message[0] = (byte) i;
                        socket.getOutputStream().write(message);
                        sum += socket.getInputStream().readNBytes(message, 0, size) + message[0];
                    }
                }
            }
        }
        return sum;
    }

    static long threadEach(int connections, int rounds) throws IOException {
        List<Socket> clients = new ArrayList<>();
        try (ServerSocket server = new ServerSocket(0, 50, LOOPBACK)) {
            for (int i = 0; i < connections; i++) {
                clients.add(new Socket(LOOPBACK, server.getLocalPort()));
                Socket served = server.accept();
                inBackground(() -> {
                    try (served) {
                        return served.getInputStream().transferTo(served.getOutputStream());
                    }
                });
            }
        }
        long sum = 0;
        for (int round = 0; round < rounds; round++) {
            for (Socket client : clients) client.getOutputStream().write(round);
            for (Socket client : clients) sum += client.getInputStream().read();
        }
        for (Socket client : clients) client.close();
        return sum;
    }

    static long selected(int connections, int rounds) throws IOException {
        long sum = 0;
        try (Selector selector = Selector.open(); ServerSocketChannel server = ServerSocketChannel.open().bind(new InetSocketAddress(LOOPBACK, 0))) {
            ByteBuffer buffer = ByteBuffer.allocate(32);
            for (int i = 0; i < connections; i++) {
                SocketChannel client = SocketChannel.open(server.getLocalAddress());
                for (SocketChannel end : List.of(client, server.accept())) end.configureBlocking(false).register(selector, SelectionKey.OP_READ);
                client.write(buffer.clear());
            }
            for (long wanted = 32L * connections * rounds; sum < wanted; selector.selectedKeys().clear()) {
                selector.select();
                for (SelectionKey key : selector.selectedKeys()) {
                    if (sum == wanted) break;
                    sum += ((SocketChannel) key.channel()).read(buffer.clear());
                    ((SocketChannel) key.channel()).write(buffer.flip());
                }
            }
            for (SelectionKey key : selector.keys()) key.channel().close();
        }
        return sum;
    }

    static long requests(int count) throws Exception {
        HttpServer server = HttpServer.create(new InetSocketAddress(LOOPBACK, 0), 0);
        server.createContext("/", exchange -> {
            byte[] body = exchange.getRequestBody().readAllBytes();
            exchange.sendResponseHeaders(200, body.length);
            exchange.getResponseBody().write(body);
            exchange.close();
        });
        server.start();
        HttpClient client = HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).proxy(HttpClient.Builder.NO_PROXY).build();
        URI uri = new URI("http", null, LOOPBACK.getHostAddress(), server.getAddress().getPort(), "/", null, null);
        long sum = 0;
        for (int i = 0; i < count; i++) {
            HttpRequest request = HttpRequest.newBuilder(uri).POST(HttpRequest.BodyPublishers.ofString("request " + i)).build();
            sum += client.send(request, HttpResponse.BodyHandlers.ofString()).body().length();
        }
        server.stop(0);
        return sum;
    }

    static long secureEchoes(Cases cases, int connections, int messages, int size) throws Exception {
        File keys = cases.path("keys.p12").toFile();
        String password = "benchmark";
        new ProcessBuilder(Path.of(System.getProperty("java.home"), "bin", "keytool").toString(), "-J-XX:TieredStopAtLevel=1", "-genkeypair",
            "-keyalg", "EC", "-dname", "CN=localhost", "-keystore", keys.getPath(), "-storepass", password).start().waitFor();
        KeyStore store = KeyStore.getInstance(keys, password.toCharArray());
        KeyManagerFactory own = KeyManagerFactory.getInstance("PKIX");
        own.init(store, password.toCharArray());
        TrustManagerFactory trusted = TrustManagerFactory.getInstance("PKIX");
        trusted.init(store);
        cases.prepared();
        SSLContext context = SSLContext.getInstance("TLS");
        context.init(own.getKeyManagers(), trusted.getTrustManagers(), null);
        return echoes(context.getServerSocketFactory().createServerSocket(0, 50, LOOPBACK), context.getSocketFactory()::createSocket, connections, messages, size);
    }
}
