import java.util.HashMap;
import java.util.Map;

/** Serves requests beside a map of so many MB. Each reads an entry and leaves a reply in a window; one in so many writes one. */
public class LiveHeap {
    static final class Account {
        final long[] history = new long[20];
        String note;
    }

    public static void main(String[] args) {
        int count = Integer.parseInt(args[0]) * 4096, writeEvery = Integer.parseInt(args[1]);
        Map<Integer, Account> accounts = new HashMap<>();
        for (int i = 0; i < count; i++) accounts.put(i, new Account());
        System.gc();
        long[][] replies = new long[2000][];
        long seed = 1;
        for (int i = 0; i < 4_000_000; i++) {
            seed = seed * 6364136223846793005L + 1442695040888963407L;
            Account account = accounts.get((int) (seed >>> 33) % count);
            replies[i % replies.length] = account.history.clone();
            if (i % writeEvery == 0) account.note = "request " + i;
        }
    }
}
