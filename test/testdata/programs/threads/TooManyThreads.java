// vm: -XX:MaxThreads=300
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Semaphore;

/** Past the limit on threads a program gets an error, and can go on. */
public class TooManyThreads {
    public static void main(String[] args) throws InterruptedException {
        for (int round = 0; round < 2; round++) {
            Semaphore gate = new Semaphore(0);
            List<Thread> started = new ArrayList<>();
            try {
                while (true) {
                    Thread thread = new Thread(gate::acquireUninterruptibly);
                    thread.start();
                    started.add(thread);
                }
            } catch (OutOfMemoryError e) {
                System.out.println(e.getMessage().startsWith("unable to create native thread") + " " + (started.size() > 250 && started.size() < 300));
            }
            gate.release(started.size());
            for (Thread thread : started) thread.join();
        }
    }
}
