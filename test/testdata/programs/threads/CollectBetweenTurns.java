// vm: -Xmx32m -Xmn2m

/** More busy threads than cores, which allocate nothing. Each holds by turns an old object and a new one that only its stack refers to. */
public class CollectBetweenTurns {
    static final class Box {
        final int number;
        Box(int number) { this.number = number; }
    }

    static final class Holder extends Thread {
        volatile Box offered;
        volatile int wanted;
        int wrong;

        @Override public void run() {
            for (int number; (number = wanted) >= 0; ) {
                Box held = offered;
                if (held == null || held.number != number) continue;
                offered = null;
                while (wanted == number) {
                    if (held.number != number) wrong++;
                }
            }
        }
    }

    static volatile Object garbage;

    public static void main(String[] args) throws InterruptedException {
        Holder[] holders = new Holder[6];
        for (int i = 0; i < holders.length; i++) (holders[i] = new Holder()).start();
        Box old = new Box(1);
        System.gc();
        for (int round = 1; round <= 12; round++) {
            for (Holder holder : holders) {
                holder.offered = round % 2 == 1 ? old : new Box(round);
                holder.wanted = round % 2 == 1 ? 1 : round;
            }
            for (Holder holder : holders) {
                while (holder.offered != null) Thread.sleep(1);
            }
            Thread.sleep(10);
            for (int i = 0; i < 8000; i++) garbage = new byte[1000];
        }
        int wrong = 0;
        for (Holder holder : holders) {
            holder.wanted = -1;
            holder.join();
            wrong += holder.wrong;
        }
        System.out.println("wrong " + wrong);
    }
}
