/** Uses up the threads or the heap, and then waits to be signalled. */
public class Stuffed {
    static Object chain;

    public static void main(String[] args) throws Exception {
        byte[] ready = "ready\n".getBytes();
        var out = new java.io.FileOutputStream(java.io.FileDescriptor.out);
        out.write(ready, 0, 0);
        Thread.sleep(1);
        try {
            while (args[0].equals("threads")) Exhaust.parkedThread();
            while (true) chain = new Object[] {chain};
        } catch (OutOfMemoryError full) {
            out.write(ready, 0, ready.length);
            while (true) Thread.sleep(1000);
        }
    }
}
