import java.lang.invoke.*;
import java.lang.ref.*;
import java.math.*;
import java.nio.*;
import java.nio.charset.StandardCharsets;
import java.security.*;
import java.util.*;
import java.util.function.*;
import javax.crypto.*;
import javax.crypto.spec.*;

// Library methods in short hot loops. HotSpot has an intrinsic for most of them.
public class Library {
    interface Step { long run(int i) throws Exception; }

    record Point(int x) {}

    static final Random RANDOM = new Random(1);
    static final double[] D = RANDOM.doubles(1024, 0.01, 0.99).toArray();
    static final long[] L = RANDOM.longs(1024).toArray();
    static final int[] I = RANDOM.ints(1024).toArray();
    static final byte[] TEXT = Cases.text(16384), OUT = new byte[32768];
    static final String LATIN = new String(TEXT, 0, 1000, StandardCharsets.ISO_8859_1), WIDE = LATIN.replace('e', '\u20ac');
    static final VarHandle LONG_VIEW = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.BIG_ENDIAN);

    static Cases cases;

    static void time(String name, int usualCount, Step step) throws Throwable {
        cases.time(name, usualCount, count -> {
            long sum = 0;
            for (int i = 0; i < count; i++) sum += step.run(i);
            return sum;
        });
    }

    // Math's results may differ in their last bit between VMs.
    static void math(String name, ToDoubleFunction<double[]> sum) throws Throwable { time(name, 1000, i -> (long) sum.applyAsDouble(D)); }

    static void digest(String name, String algorithm, int length, int count) throws Throwable {
        MessageDigest digest = MessageDigest.getInstance(algorithm);
        time(name, count, i -> { digest.update(TEXT, i & 1023, length); return digest.digest()[0]; });
    }

    static void cipher(String name, String algorithm, int length, int count) throws Throwable {
        Cipher cipher = Cipher.getInstance(algorithm);
        SecretKeySpec key = new SecretKeySpec(TEXT, 0, 32, algorithm.startsWith("AES") ? "AES" : "ChaCha20");
        time(name, count, i -> {
            byte[] nonce = ByteBuffer.allocate(12).putInt(i).array();
            cipher.init(Cipher.ENCRYPT_MODE, key, algorithm.equals("ChaCha20") ? new ChaCha20ParameterSpec(nonce, 1)
                : algorithm.startsWith("AES") ? new GCMParameterSpec(128, nonce) : new IvParameterSpec(nonce));
            return OUT[cipher.doFinal(TEXT, 0, length, OUT) - 1];
        });
    }

    public static void main(String[] args) throws Throwable {
        cases = new Cases(args);
        math("log1p", d -> { double sum = 0; for (double x : d) sum += Math.log1p(x); return sum; });
        math("expm1", d -> { double sum = 0; for (double x : d) sum += Math.expm1(3 * x); return sum; });
        math("exp", d -> { double sum = 0; for (double x : d) sum += Math.exp(3 * x); return sum; });
        math("tanh", d -> { double sum = 0; for (double x : d) sum += Math.tanh(3 * x); return sum; });
        math("sinh", d -> { double sum = 0; for (double x : d) sum += Math.sinh(3 * x); return sum; });
        math("cosh", d -> { double sum = 0; for (double x : d) sum += Math.cosh(3 * x); return sum; });
        math("asin", d -> { double sum = 0; for (double x : d) sum += Math.asin(x); return sum; });
        math("acos", d -> { double sum = 0; for (double x : d) sum += Math.acos(x); return sum; });
        math("cbrt", d -> { double sum = 0; for (double x : d) sum += Math.cbrt(x); return sum; });
        math("hypot", d -> { double sum = 0; for (double x : d) sum += Math.hypot(x, 2); return sum; });
        math("remainder", d -> { double sum = 0; for (double x : d) sum += 1000 * x % 7; return sum; });
        math("ieee-remainder", d -> { double sum = 0; for (double x : d) sum += Math.IEEEremainder(1000 * x, 7); return sum; });
        time("unsigned-division", 1000, i -> { long sum = 0; for (long x : L) sum += Long.divideUnsigned(x, i + 3) + Integer.remainderUnsigned((int) x, i + 3); return sum; });
        time("reverse-bits", 5000, i -> { long sum = 0; for (long x : L) sum += Long.reverse(x); return sum; });
        time("exact", 5000, i -> { long sum = 0; for (int x : I) sum += Math.addExact(Math.multiplyExact(x >> 20, i & 255), i) + Math.floorMod(x, 1000); return sum; });

        digest("md5-short", "MD5", 40, 300_000);
        digest("sha1-short", "SHA-1", 40, 300_000);
        digest("sha256-short", "SHA-256", 40, 300_000);
        digest("sha512-short", "SHA-512", 40, 50_000);
        digest("sha3", "SHA3-256", 8192, 500);
        cipher("chacha20", "ChaCha20", 16384, 2000);
        cipher("chacha20-poly1305", "ChaCha20-Poly1305", 16384, 1000);
        cipher("gcm-short", "AES/GCM/NoPadding", 64, 20_000);
        Cipher blocks = Cipher.getInstance("AES/ECB/NoPadding");
        blocks.init(Cipher.ENCRYPT_MODE, new SecretKeySpec(TEXT, 0, 16, "AES"));
        time("aes-block", 500_000, i -> blocks.update(TEXT, 0, 16, OUT));
        byte[] token = Arrays.copyOf(TEXT, 24);
        time("base64-short", 300_000, i -> Base64.getDecoder().decode(Base64.getEncoder().encode(token)).length);
        KeyPairGenerator curves = KeyPairGenerator.getInstance("EC");
        curves.initialize(256);
        time("p256", 30, i -> curves.generateKeyPair().getPublic().getEncoded().length);
        KeyPairGenerator montgomery = KeyPairGenerator.getInstance("X25519");
        time("x25519", 50, i -> montgomery.generateKeyPair().getPublic().getEncoded().length);

        BigInteger big = new BigInteger(4000, RANDOM), half = new BigInteger(2000, RANDOM);
        time("big-multiply", 5000, i -> big.multiply(half).intValue());
        time("big-divide", 2000, i -> big.divide(half).intValue());
        time("big-shift", 200_000, i -> big.shiftLeft(1 + (i & 15)).shiftRight(7).intValue());
        time("big-add", 100_000, i -> big.add(half).intValue());
        time("big-text", 500, i -> big.toString().length());

        byte[] wideBytes = WIDE.getBytes(StandardCharsets.UTF_8);
        time("encode-ascii", 300_000, i -> LATIN.getBytes(StandardCharsets.UTF_8).length);
        time("encode-utf8", 20_000, i -> WIDE.getBytes(StandardCharsets.UTF_8).length);
        time("decode-ascii", 300_000, i -> new String(TEXT, i & 7, 1000, StandardCharsets.UTF_8).length());
        time("decode-utf8", 20_000, i -> new String(wideBytes, StandardCharsets.UTF_8).length());
        time("string-hash", 100_000, i -> LATIN.substring(i & 7).hashCode());
        time("wide-hash", 100_000, i -> WIDE.substring(i & 7).hashCode());
        String sameStart = LATIN.substring(0, 999) + "\u20ac";
        time("compare-mixed", 100_000, i -> LATIN.compareTo(sameStart));
        time("upper-case", 20_000, i -> LATIN.toUpperCase(Locale.ROOT).length());
        time("to-chars", 300_000, i -> LATIN.toCharArray().length);
        time("long-text", 1_000_000, i -> Long.toString(L[i & 1023]).length());

        int[] ints = I.clone();
        long[] longs = L.clone();
        Object[] objects = new Object[1024];
        time("array-hash", 100_000, i -> Arrays.hashCode(I));
        time("array-equals", 200_000, i -> Arrays.equals(L, longs) ? 1 : 0);
        byte[] large = new byte[1 << 20], alike = new byte[1 << 20];
        time("large-equals", 500, i -> Arrays.equals(large, alike) ? 1 : 0);
        time("fill-range", 300_000, i -> { Arrays.fill(OUT, i & 7, 4000, (byte) i); return OUT[9]; });
        time("fill-objects", 30_000, i -> { Arrays.fill(objects, LATIN); return 1; });
        time("copy-objects", 100_000, i -> Arrays.copyOf(objects, 1000).length);
        time("sort-ints", 2000, i -> { System.arraycopy(I, 0, ints, 0, ints.length); Arrays.sort(ints); return ints[9]; });
        time("view-handle", 20_000, i -> { long sum = 0; for (int at = 0; at < 8192; at += 8) sum += (long) LONG_VIEW.get(TEXT, at); return sum; });
        ByteBuffer direct = ByteBuffer.allocateDirect(4096);
        time("direct-buffer", 20_000, i -> { long sum = 0; for (int at = 0; at < 4096; at += 4) sum += direct.putInt(at, i).getInt(at); return sum; });
        ByteBuffer relative = ByteBuffer.allocate(4096);
        time("relative-buffer", 20_000, i -> {
            for (relative.clear(); relative.hasRemaining(); ) relative.putInt(i);
            long sum = 0;
            for (relative.flip(); relative.hasRemaining(); ) sum += relative.getInt();
            return sum;
        });
        IntBuffer swapping = ByteBuffer.wrap(OUT).asIntBuffer();
        time("swapped-copy", 50_000, i -> swapping.clear().put(I).position());

        Reference<Object> weak = new WeakReference<>(LATIN);
        Class<?>[] classes = {String.class, Step.class, Point.class};
        time("clear-reference", 2_000_000, i -> { weak.clear(); return 1; });
        time("holds-lock", 1_000_000, i -> Thread.holdsLock(LATIN) ? 1 : 0);
        time("class-kinds", 2_000_000, i -> classes[i % 3].isHidden() || classes[i % 3].isRecord() ? 1 : 0);
        time("instant", 300_000, i -> java.time.Instant.now().getEpochSecond() > 0 ? 1 : 0);
    }
}
