package surface;

/** Says whether a reader saw a flag without the data, with a plain flag and with a volatile one. */
public class Stale {
    static int data, plainFlag;
    static volatile int volatileFlag;

    public static void main(String[] args) throws InterruptedException {
        boolean racy = false, guarded = false;
        for (int round = 0; round < 100; round++) {
            racy |= missesData(false);
            guarded |= missesData(true);
        }
        System.out.println("racy: " + racy + ", guarded: " + guarded);
    }

    static boolean missesData(boolean guarded) throws InterruptedException {
        data = plainFlag = volatileFlag = 0;
        Thread writer = new Thread() {
            @Override
            public void run() {
                data = 42;
                if (guarded) volatileFlag = 1; else plainFlag = 1;
            }
        };
        writer.start();
        while ((guarded ? volatileFlag : plainFlag) == 0) Thread.yield();
        boolean missed = data == 0;
        writer.join();
        return missed;
    }
}
