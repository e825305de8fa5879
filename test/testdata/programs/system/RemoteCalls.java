// vm: -Djava.rmi.server.hostname=127.0.0.1 -Dsun.rmi.dgc.server.gcInterval=50
import java.io.IOException;
import java.lang.ref.WeakReference;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.rmi.Remote;
import java.rmi.RemoteException;
import java.rmi.server.UnicastRemoteObject;

/** RMI calls over loopback, and the collections that RMI asks for while an object is exported. */
public class RemoteCalls {
    public interface Doubler extends Remote {
        int twice(int n) throws RemoteException;
    }

    static ServerSocket onLoopback(int port) throws IOException {
        return new ServerSocket(port, 0, InetAddress.getLoopbackAddress());
    }

    public static void main(String[] args) throws Exception {
        Doubler server = n -> 2 * n;
        Doubler stub = (Doubler) UnicastRemoteObject.exportObject(server, 0, null, RemoteCalls::onLoopback);
        System.out.println(stub.twice(21));
        for (var garbage = new WeakReference<>(new Object()); !garbage.refersTo(null); ) Thread.sleep(10);
        System.out.println("collected");
        UnicastRemoteObject.unexportObject(server, true);
    }
}
