/** The manual's stand-in for the reader's own program. */
public class Main {
    public static void main(String[] args) {
        System.gc();
    }
}
