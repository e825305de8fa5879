import java.util.concurrent.locks.ReentrantLock;

/** Deadlocks two threads, says so, and ends when its input does. */
public class Deadlock {
    public static void main(String[] args) throws Exception {
        ReentrantLock lock = new ReentrantLock();
        Thread main = Thread.currentThread();
        Thread other = new Thread(() -> {
            synchronized (Deadlock.class) {
                lock.lock();
            }
        }, "other\n\"forged\"");
        lock.lock();
        other.start();
        while (!lock.hasQueuedThreads() || other.getState() != Thread.State.WAITING) Thread.sleep(1);
        new Thread(() -> {
            while (main.getState() != Thread.State.BLOCKED) Thread.yield();
            System.out.println("stuck");
            new java.util.Scanner(System.in).hasNext();
            System.exit(7);
        }).start();
        enter();
    }

    static synchronized void enter() {}
}
