// vm: -Xmx24m -Xmn2m -XX:MaxTenuringThreshold=1 -XX:+VerifyAfterGC

import java.util.Random;

/** More busy threads than cores, which allocate nothing. Each has the only reference to a young or an old object, while Old is marked and evacuated. */
public class CollectBetweenTurns {
    static final class Box {
        final int number;
        final long[] copy = new long[4];

        Box(int number) { copy[3] = this.number = number; }
    }

    static final class Holder extends Thread {
        volatile Box offered;
        int wrong;

        void hold(Box box, int number, int depth) {
            if (depth > 0) hold(box, number, depth - 1);
            do {
                if (box.number != number || box.copy[3] != number) wrong++;
            } while (offered == null && !stop);
        }

        @Override public void run() {
            while (!stop) {
                Box box = offered;
                if (box == null) continue;
                offered = null;
                hold(box, box.number, box.number % 7);
            }
        }
    }

    static volatile boolean stop;
    static volatile Object garbage;

    public static void main(String[] args) throws InterruptedException {
        Box[] table = new Box[60_000];
        for (int i = 0; i < table.length; i++) table[i] = new Box(i);
        Holder[] holders = new Holder[10];
        for (int i = 0; i < holders.length; i++) (holders[i] = new Holder()).start();
        System.gc();
        Random random = new Random(1);
        for (int round = 0; round < 250; round++) {
            for (Holder holder : holders) {
                int i = random.nextInt(table.length);
                if (random.nextInt(4) > 0) continue;
                holder.offered = random.nextInt(4) == 0 ? new Box(round) : table[i];
                table[i] = new Box(i);
            }
            Thread.sleep(3);
            for (int k = 0; k < 6000; k++) {
                int i = random.nextInt(table.length);
                table[i] = new Box(i);
                garbage = new byte[100];
            }
        }
        stop = true;
        int wrong = 0;
        for (Holder holder : holders) {
            holder.join();
            wrong += holder.wrong;
        }
        System.out.println("wrong " + wrong);
    }
}
