public class Greeter {
    public static void main(String[] args) {
        String name = new java.util.Scanner(System.in).nextLine();
        System.out.println(args[0] + ", " + name + "!");
        System.gc();
        System.exit(3);
    }
}
