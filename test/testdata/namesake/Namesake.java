/** Loads the JDK's libnet.so, and then its own. */
public class Namesake {
    static native int seven();

    public static void main(String[] args) {
        java.net.InetAddress.getLoopbackAddress();
        System.load(args[0]);
        System.out.println(seven());
    }
}
