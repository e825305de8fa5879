import java.net.*;
import java.nio.ByteBuffer;
import java.nio.channels.*;
import java.util.*;
import jdk.net.ExtendedSocketOptions;

/** Sockets, pipes and selectors on the loopback interface: their errors, and what wakes a blocked call. */
public class SocketCalls extends Show {
    static final InetAddress LOCAL = InetAddress.getLoopbackAddress();
    static final InetSocketAddress ANY_PORT = new InetSocketAddress(LOCAL, 0);

    public static void main(String[] args) throws Exception {
        sockets();
        channels();
        datagrams();
        others();
    }

    static void sockets() throws Exception {
        try (var deaf = new Socket()) {
            deaf.bind(ANY_PORT);
            value("refused", () -> new Socket(LOCAL, deaf.getLocalPort()));
        }
        var server = new ServerSocket(0, 5, LOCAL);
        value("in use", () -> new ServerSocket(server.getLocalPort(), 5, LOCAL));
        var client = new Socket(LOCAL, server.getLocalPort());
        var served = server.accept();
        value("peer", () -> served.getInetAddress() + " " + (served.getPort() == client.getLocalPort()));
        client.setTcpNoDelay(true);
        client.setOption(ExtendedSocketOptions.TCP_KEEPCOUNT, 4);
        client.setSendBufferSize(16384);
        value("options", () -> client.getTcpNoDelay() + " " + client.getSoLinger() + " " + client.getSendBufferSize() + " "
                + client.getOption(ExtendedSocketOptions.TCP_KEEPCOUNT));
        Thread sender = new Thread(() -> outcome(() -> {
            client.getOutputStream().write(new byte[3_000_000]);
            return "sent";
        }));
        sender.start();
        value("received", () -> served.getInputStream().readNBytes(3_000_000).length);
        sender.join();
        woken("read, then close", "read0", served.getInputStream()::read, t -> served::close);
        value("end", client.getInputStream()::read);

        var second = new Socket(LOCAL, server.getLocalPort());
        second.setSoTimeout(20);
        value("timeout", second.getInputStream()::read);
        try (var rude = server.accept()) {
            rude.setSoLinger(true, 0);
        }
        second.setSoTimeout(0);
        value("reset", second.getInputStream()::read);
        woken("accept, then close", "accept", server::accept, t -> server::close);
    }

    static void channels() throws Exception {
        var server = ServerSocketChannel.open().bind(ANY_PORT);
        var client = SocketChannel.open(server.getLocalAddress());
        var served = server.accept();
        woken("read, then interrupt", "read0", () -> client.read(ByteBuffer.allocate(1)), t -> t::interrupt);
        value("end", () -> served.read(ByteBuffer.allocate(1)));

        Pipe pipe = Pipe.open();
        try (var selector = Selector.open()) {
            pipe.source().configureBlocking(false).register(selector, SelectionKey.OP_READ);
            value("nothing yet", () -> selector.select(10) + " " + pipe.source().read(ByteBuffer.allocate(1)));
            woken("select, then wake up", "wait", selector::select, t -> selector::wakeup);
            woken("select, then write", "wait", selector::select, t -> () -> pipe.sink().write(ByteBuffer.allocate(3)));
        }
        woken("write, then close", "write0", () -> {
            for (; ; ) {
                try {
                    pipe.sink().write(ByteBuffer.allocate(1 << 20));
                } catch (ClosedChannelException e) {
                    return "closed";
                }
            }
        }, t -> pipe.sink()::close);

        try (var listener = AsynchronousServerSocketChannel.open().bind(ANY_PORT); var caller = AsynchronousSocketChannel.open()) {
            var accepted = listener.accept();
            caller.connect(listener.getLocalAddress()).get();
            var read = accepted.get().read(ByteBuffer.allocate(9));
            value("asynchronous", () -> caller.write(ByteBuffer.allocate(5)).get() + " " + read.get());
        }
    }

    static void datagrams() throws Exception {
        try (var a = new DatagramSocket(ANY_PORT); var b = new DatagramSocket(ANY_PORT)) {
            var packet = new DatagramPacket(new byte[3], 3);
            a.send(new DatagramPacket("hello".getBytes(), 5, b.getLocalSocketAddress()));
            b.receive(packet);
            value("datagram", () -> new String(packet.getData()) + " " + packet.getSocketAddress().equals(a.getLocalSocketAddress()));
            a.connect(b.getLocalSocketAddress());
            a.send(new DatagramPacket(new byte[1], 1));
            b.receive(packet);
            a.disconnect();
            value("connected", packet::getLength);
            woken("receive, then close", "receive0", () -> {
                b.receive(packet);
                return "received";
            }, t -> b::close);
        }
    }

    static void others() throws Exception {
        var path = UnixDomainSocketAddress.of("socket");
        try (var server = ServerSocketChannel.open(StandardProtocolFamily.UNIX).bind(path); var client = SocketChannel.open(path);
                var served = server.accept()) {
            client.write(ByteBuffer.allocate(4));
            value("unix", () -> server.getLocalAddress() + " [" + served.getRemoteAddress() + "] " + served.read(ByteBuffer.allocate(9)));
        }
        NetworkInterface loopback = NetworkInterface.getByInetAddress(LOCAL);
        value("interface", () -> loopback.isLoopback() + " " + loopback.isUp() + " " + Collections.list(loopback.getInetAddresses()).contains(LOCAL)
                + " " + loopback.equals(NetworkInterface.getByName(loopback.getName())) + " " + NetworkInterface.getByName("absent"));
        value("reachable", () -> LOCAL.isReachable(10_000) + " " + LOCAL.isReachable(NetworkInterface.getByInetAddress(LOCAL), 5, 10_000));
        value("inherited", System::inheritedChannel);
    }
}
