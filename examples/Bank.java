import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;

/**
 * Tellers move money between accounts while an auditor reads their receipts. The accounts are monitors, the queue
 * is a lock with conditions, and the receipts are the garbage that makes the collector stop the world.
 */
public class Bank {
    static final int TELLERS = 4, ACCOUNTS = 16, DAYS = 400, TRANSFERS_A_DAY = 1000;
    static final long OPENING_BALANCE = 1000;

    static class Account {
        final int number;
        long balance = OPENING_BALANCE;

        Account(int number) {
            this.number = number;
        }
    }

    record Receipt(Account from, Account to, long amount) {}

    static Receipt transfer(Account from, Account to, long amount) {
        // Locking the lower number first rules out a deadlock.
        synchronized (from.number < to.number ? from : to) {
            synchronized (from.number < to.number ? to : from) {
                amount = Math.min(amount, from.balance);
                from.balance -= amount;
                to.balance += amount;
            }
        }
        return new Receipt(from, to, amount);
    }

    static void serve(Account[] accounts, Random random, BlockingQueue<List<Receipt>> outbox) {
        for (int day = 0; day < DAYS; day++) {
            List<Receipt> receipts = new ArrayList<>();
            while (receipts.size() < TRANSFERS_A_DAY) {
                receipts.add(transfer(accounts[random.nextInt(ACCOUNTS)], accounts[random.nextInt(ACCOUNTS)], random.nextInt(100)));
            }
            try {
                outbox.put(receipts);
            } catch (InterruptedException e) {
                return;
            }
        }
    }

    public static void main(String[] args) throws InterruptedException {
        Account[] accounts = new Account[ACCOUNTS];
        Arrays.setAll(accounts, Account::new);
        BlockingQueue<List<Receipt>> inbox = new ArrayBlockingQueue<>(TELLERS);
        System.out.printf("%d tellers open %d accounts on %s.%n", TELLERS, ACCOUNTS, System.getProperty("java.vm.name"));
        for (int i = 1; i <= TELLERS; i++) {
            Random random = new Random(i);
            new Thread(() -> serve(accounts, random, inbox), "teller-" + i).start();
        }

        long[] change = new long[ACCOUNTS];
        for (int bundle = 0; bundle < TELLERS * DAYS; bundle++) {
            for (Receipt receipt : inbox.take()) {
                change[receipt.from().number] -= receipt.amount();
                change[receipt.to().number] += receipt.amount();
            }
        }
        for (Account account : accounts) {
            if (account.balance != OPENING_BALANCE + change[account.number]) {
                throw new AssertionError("account " + account.number + " does not match its receipts");
            }
        }
        System.out.printf("The books balance after %,d transfers.%n", TELLERS * DAYS * TRANSFERS_A_DAY);
    }
}
