import java.io.*;

/** Reads pairs of doubles and writes every function's result for each, in the order of the Go test's table. */
public class Reference {
    public static void main(String[] args) throws IOException {
        var in = new DataInputStream(new ByteArrayInputStream(System.in.readAllBytes()));
        try (var out = new DataOutputStream(new BufferedOutputStream(System.out, 1 << 16))) {
            while (in.available() > 0) {
                double x = in.readDouble(), y = in.readDouble();
                double[] results = {
                    StrictMath.sin(x), StrictMath.cos(x), StrictMath.tan(x),
                    StrictMath.asin(x), StrictMath.acos(x), StrictMath.atan(x),
                    StrictMath.log(x), StrictMath.log10(x), StrictMath.log1p(x),
                    StrictMath.exp(x), StrictMath.expm1(x),
                    StrictMath.sinh(x), StrictMath.cosh(x), StrictMath.tanh(x),
                    StrictMath.atan2(x, y), StrictMath.IEEEremainder(x, y),
                };
                for (double result : results) {
                    out.writeDouble(result);
                }
            }
        }
    }
}
