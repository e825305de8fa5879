import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.util.Arrays;
import java.util.Base64;
import java.util.Random;
import javax.crypto.Cipher;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.IvParameterSpec;
import javax.crypto.spec.SecretKeySpec;

/** Digests, ciphers, Base64 and modular powers, on seeded inputs cut at seeded places. */
public class CryptoRoutines {
    static final Random random = new Random(11);
    static final byte[] data = new byte[120_000];
    static long sum;

    static void note(byte[] bytes) {
        sum = sum * 1_000_003 + Arrays.hashCode(bytes);
    }

    static void report(String what) {
        System.out.println(what + " " + sum);
        sum = 0;
    }

    /** The first is longer than the VM takes between two polls. */
    static int length(int round) {
        return round == 0 ? 100_003 : random.nextInt(round % 4 == 0 ? 2700 : 140);
    }

    static byte[] some(int length) {
        int start = random.nextInt(1000);
        return Arrays.copyOfRange(data, start, start + length);
    }

    static void digests(String algorithm) throws Exception {
        MessageDigest digest = MessageDigest.getInstance(algorithm);
        for (int round = 0; round < 60; round++) {
            digest.update(data, random.nextInt(9), length(round));
            note(((MessageDigest) digest.clone()).digest());
            digest.update(data, random.nextInt(9), length(round + 1));
            note(digest.digest());
        }
        report(algorithm);
    }

    /** Works in two steps, into another array or in place, at the same offset or a shifted one. */
    static byte[] crypt(Cipher cipher, byte[] text) throws GeneralSecurityException {
        int start = 20, cut = random.nextInt(text.length + 1), way = random.nextInt(5);
        byte[] in = new byte[text.length + 100];
        System.arraycopy(text, 0, in, start, text.length);
        if (way == 4) {
            ByteBuffer buffer = ByteBuffer.allocateDirect(in.length).put(text).flip(), out = buffer.duplicate().clear();
            byte[] result = new byte[cipher.doFinal(buffer, out)];
            out.flip().get(result);
            return result;
        }
        byte[] out = way == 0 ? new byte[in.length] : in;
        int at = way == 2 ? 3 : way == 3 ? 27 : start;
        int done = way == 3 ? 0 : cipher.update(in, start, cut, out, at), taken = way == 3 ? 0 : cut;
        done += cipher.doFinal(in, start + taken, text.length - taken, out, at + done);
        return Arrays.copyOfRange(out, at, at + done);
    }

    static void ciphers(String transformation) throws Exception {
        Cipher cipher = Cipher.getInstance(transformation);
        String algorithm = transformation.substring(0, 3);
        boolean isAES = algorithm.equals("AES");
        for (int round = isAES ? 0 : 1; round < 40; round++) {
            SecretKeySpec key = new SecretKeySpec(some(isAES ? 16 + round % 3 * 8 : 8), algorithm);
            byte[] iv = some(cipher.getBlockSize()), text = some(length(round));
            Arrays.fill(iv, random.nextInt(iv.length), iv.length, (byte) -1); // so that a counter carries
            var parameters = transformation.contains("GCM") ? new GCMParameterSpec(128, iv, 0, 12 + round % 2 * 4)
                    : transformation.contains("ECB") ? null : new IvParameterSpec(iv);
            cipher.init(Cipher.ENCRYPT_MODE, key, parameters);
            byte[] secret = crypt(cipher, text);
            note(secret);
            cipher.init(Cipher.DECRYPT_MODE, key, parameters);
            if (!Arrays.equals(crypt(cipher, secret), text)) {
                System.out.println(transformation + " does not come back in round " + round);
            }
        }
        report(transformation);
    }

    static void base64(String name, Base64.Encoder encoder, Base64.Decoder decoder) {
        for (int round = 0; round < 520; round++) {
            byte[] plain = some(length(round)), coded = encoder.encode(plain), roomy = new byte[plain.length + 40];
            note(coded);
            if (round % 2 == 1 && coded.length > 0) {
                coded[random.nextInt(coded.length)] = (byte) (round / 2);
            }
            try {
                sum += decoder.decode(coded, roomy);
                note(roomy);
            } catch (IllegalArgumentException e) {
                sum++;
            }
        }
        report(name);
    }

    static void powers() {
        for (int round = 0; round < 24; round++) {
            BigInteger modulus = new BigInteger(200 + random.nextInt(400), random).setBit(round % 4 == 0 ? 1 : 0);
            BigInteger base = round == 1 ? modulus : new BigInteger(some(1 + random.nextInt(90)));
            BigInteger exponent = new BigInteger(1 + random.nextInt(70), random);
            BigInteger power = base.modPow(round % 3 == 0 && base.gcd(modulus).equals(BigInteger.ONE) ? exponent.negate() : exponent, modulus);
            sum += power.signum() + power.bitLength() + power.hashCode();
        }
        report("modPow");
    }

    public static void main(String[] args) throws Exception {
        random.nextBytes(data);
        for (String algorithm : "MD5 SHA-1 SHA-224 SHA-256 SHA-384 SHA-512 SHA-512/256 SHA3-256".split(" ")) {
            digests(algorithm);
        }
        for (String mode : "ECB/PKCS5Padding CBC/PKCS5Padding CTR/NoPadding".split(" ")) {
            ciphers("AES/" + mode);
            ciphers("DES/" + mode);
        }
        ciphers("AES/CFB/NoPadding");
        ciphers("AES/GCM/NoPadding");
        base64("basic", Base64.getEncoder(), Base64.getDecoder());
        base64("url", Base64.getUrlEncoder().withoutPadding(), Base64.getUrlDecoder());
        base64("mime", Base64.getMimeEncoder(), Base64.getMimeDecoder());
        powers();
    }
}
