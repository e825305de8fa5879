public class Hello {
    static native int answer();

    public static void main(String[] args) {
        System.loadLibrary("hello");
        System.out.println(answer());
    }
}
