// vm: -Xbatch -XX:CompileThresholdScaling=0.1
import java.lang.ref.PhantomReference;
import java.lang.ref.Reference;
import java.lang.ref.SoftReference;
import java.lang.ref.WeakReference;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.time.Instant;
import java.util.Arrays;
import java.util.Base64;
import java.util.Random;
import javax.crypto.Cipher;
import javax.crypto.spec.IvParameterSpec;
import javax.crypto.spec.SecretKeySpec;

/** Calls that compiled code answers by itself in their usual cases, and leaves to the VM in the others. */
public class ShortCalls {
    static final Random random = new Random(12);

    interface Step { long run(int round) throws Exception; }

    static void run(String name, int rounds, Step step) throws Exception {
        long sum = 0;
        for (int round = 0; round < rounds; round++) sum = sum * 31 + step.run(round);
        System.out.println(name + " " + sum);
    }

    static byte[] bytes(int length) {
        byte[] bytes = new byte[length];
        random.nextBytes(bytes);
        return bytes;
    }

    /** Short and long pieces take turns on one cipher, in place. */
    static void cipher(String mode, int direction) throws Exception {
        Cipher cipher = Cipher.getInstance("AES/" + mode + "/NoPadding");
        run(mode + direction, 1500, round -> {
            if (round % 100 == 0) cipher.init(direction, new SecretKeySpec(bytes(16 + round % 3 * 8), "AES"), mode.equals("ECB") ? null : new IvParameterSpec(bytes(16)));
            byte[] text = bytes(200);
            int start = random.nextInt(9), length = mode.equals("CTR") ? random.nextInt(90) : 16 * random.nextInt(11);
            return cipher.update(text, start, length, text, start) + Arrays.hashCode(text);
        });
    }

    static long base64(int round) {
        byte[] text = (round % 2 == 0 ? Base64.getEncoder() : Base64.getUrlEncoder()).encode(bytes(random.nextInt(130)));
        if (round % 7 == 0 && text.length > 0) text[random.nextInt(text.length)] = (byte) round;
        try {
            return Arrays.hashCode((round % 2 == 0 ? Base64.getDecoder() : Base64.getUrlDecoder()).decode(text));
        } catch (IllegalArgumentException e) {
            return Arrays.hashCode(text);
        }
    }

    static final char[] LEFT = new char[200_000], RIGHT = new char[200_000];
    static final int[] PLACES = {0, 9, 65_535, 65_536, 65_537, 131_072, 131_075, 199_999};

    static long mismatch(int round) {
        int place = PLACES[random.nextInt(PLACES.length)], start = random.nextInt(3);
        int end = round % 30 == 0 ? PLACES[2 + random.nextInt(6)] + random.nextInt(2) : 20;
        RIGHT[place] = 0x100;
        int found = Arrays.mismatch(LEFT, start, end, RIGHT, start, end);
        RIGHT[place] = 0;
        return found;
    }

    static long swapped(int round) {
        ByteBuffer buffer = ByteBuffer.wrap(bytes(200)).position(round % 8);
        char[] chars = new char[round % 23];
        int[] ints = new int[round % 19];
        long[] longs = new long[round % 17];
        buffer.asCharBuffer().get(chars);
        buffer.asIntBuffer().get(ints);
        buffer.asLongBuffer().get(longs);
        return Arrays.deepHashCode(new Object[] {chars, ints, longs});
    }

    static final Object[] LOCKS = {new Object(), new Object(), new Object(), new Object(), null};

    static long locks(int round) {
        synchronized (LOCKS[round & 1]) {
            synchronized (LOCKS[round >> 1 & 1]) {
                try {
                    return Thread.holdsLock(LOCKS[round % 5]) ? 1 : 0;
                } catch (NullPointerException e) {
                    return 2;
                }
            }
        }
    }

    static long references(int round) {
        Object kept = LOCKS[0];
        Reference<Object> reference = round % 3 == 0 ? new WeakReference<>(kept) : round % 3 == 1 ? new SoftReference<>(kept) : new PhantomReference<>(kept, null);
        if (round % 5 == 0) reference.clear();
        return (reference.refersTo(kept) ? 1 : 0) + (reference.refersTo(null) ? 2 : 0) + (reference.get() == null ? 4 : 0);
    }

    record Point(int x) {}

    static final Class<?>[] CLASSES = {Point.class, Point[].class, Record.class, int.class, Step.class, String.class, ((Step) round -> 0).getClass()};

    static long classes(int round) {
        Class<?> c = CLASSES[round % CLASSES.length];
        return (c.isRecord() ? 1 : 0) + (c.isHidden() ? 2 : 0) + (c.isInterface() ? 4 : 0) + (Point.class.isRecord() ? 8 : 0);
    }

    static long instants(int round) {
        long before = System.currentTimeMillis(), now = Instant.now().toEpochMilli();
        return Math.abs(now - before) < 600_000 ? 0 : 1;
    }

    public static void main(String[] args) throws Exception {
        for (String mode : new String[] {"ECB", "CBC", "CTR"}) {
            cipher(mode, Cipher.ENCRYPT_MODE);
            cipher(mode, Cipher.DECRYPT_MODE);
        }
        for (String algorithm : new String[] {"SHA-1", "SHA-224", "SHA-256"}) {
            MessageDigest digest = MessageDigest.getInstance(algorithm);
            double[] live = {0.5};
            run(algorithm, 2000, round -> {
                double before = live[0] * 3; // in a register that the digest borrows
                digest.update(bytes(200), round % 5, random.nextInt(190));
                return Arrays.hashCode(digest.digest()) + (long) (before * round);
            });
        }
        run("base64", 3000, ShortCalls::base64);
        run("mismatch", 2400, ShortCalls::mismatch);
        run("swapped", 300, ShortCalls::swapped);
        // Another thread holds one of the locks.
        Thread asker = new Thread(() -> {
            long sum = 0;
            for (int round = 0; round < 3000; round++) sum = sum * 31 + locks(round);
            System.out.println("locks " + sum);
        });
        synchronized (LOCKS[3]) {
            asker.start();
            asker.join();
        }
        run("references", 3000, ShortCalls::references);
        run("classes", 3000, ShortCalls::classes);
        run("instants", 3000, ShortCalls::instants);
    }
}
