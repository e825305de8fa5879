// vm: -Xbatch -XX:CompileThresholdScaling=0.1
import java.util.Arrays;

/** Every float of half precision, and the floats at and around the middle between each two, one by one and in vectors. */
public class HalfFloats {
    static final int SIZE = 256;

    static short canonical(short half) { return (half & 0x7fff) > 0x7c00 ? 0x7e00 : half; }

    static int single(int half, int nudge) {
        float x = Float.float16ToFloat((short) half);
        return Float.floatToIntBits(x) + canonical(Float.floatToFloat16(Float.intBitsToFloat(Float.floatToRawIntBits(x) + nudge)));
    }

    static void widen(float[] to, short[] from) { for (int i = 0; i < SIZE; i++) to[i] = Float.float16ToFloat(from[i]); }

    static void narrow(short[] to, float[] from, float scale) { for (int i = 0; i < SIZE; i++) to[i] = Float.floatToFloat16(from[i] * scale); }

    public static void main(String[] args) {
        long singles = 0, vectors = 0;
        short[] halves = new short[SIZE];
        float[] floats = new float[SIZE];
        for (int first = 0; first < 65536; first += SIZE) {
            for (int i = 0; i < SIZE; i++) {
                halves[i] = (short) (first + i);
                if ((halves[i] & 0x7fff) < 0x7c00) singles = singles * 31 + single(first + i, 0xfff + i % 3);
            }
            widen(floats, halves);
            narrow(halves, floats, first % 512 == 0 ? 1.5f : 0.0301f);
            for (short half : halves) vectors = vectors * 31 + canonical(half);
            vectors += Arrays.hashCode(floats);
        }
        System.out.println(singles + " " + vectors);
        for (float x : new float[] {65519.996f, 65520, 0x1p-25f, 0x1.000002p-25f, -0f, Float.NEGATIVE_INFINITY, Float.NaN}) System.out.println(Float.floatToFloat16(x));
    }
}
