import java.io.*;
import java.util.zip.*;

/** Inflates each length-prefixed stream with zlib and prints one line about the result. */
public class Reference {
    public static void main(String[] args) throws IOException {
        var in = new DataInputStream(new ByteArrayInputStream(System.in.readAllBytes()));
        var report = new StringBuilder();
        var out = new byte[1 << 22];
        while (in.available() > 0) {
            var inflater = new Inflater(in.readBoolean());
            inflater.setInput(in.readNBytes(in.readInt()));
            String ending;
            try {
                inflater.inflate(out);
                ending = inflater.finished() + " " + inflater.getBytesRead() + " " + (inflater.getAdler() & 0xffffffffL);
            } catch (DataFormatException e) {
                ending = e.getMessage();
            }
            var crc = new CRC32();
            crc.update(out, 0, inflater.getTotalOut());
            report.append(inflater.getTotalOut() + " " + crc.getValue() + " " + ending + "\n");
            inflater.end();
        }
        System.out.print(report);
    }
}
