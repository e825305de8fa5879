import java.io.*;

/** Answers each line of its input at once. */
public class Lines {
    public static void main(String[] args) throws IOException {
        BufferedReader input = new BufferedReader(new InputStreamReader(System.in));
        int count = 0;
        for (String line; (line = input.readLine()) != null; ) System.out.println(++count + " " + line.length());
    }
}
