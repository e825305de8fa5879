/** Has a race, and nothing else wrong. */
public class Racing {
    static int shared;

    public static void main(String[] args) throws Exception {
        var other = new Thread(() -> shared = 1);
        other.start();
        shared = 2;
        other.join();
    }
}
