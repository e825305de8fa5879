/** Superclasses are initialised first, statics before instances, and a constant or an array initialises nothing. */
public class InitOrder {
    static class Parent {
        static { System.out.println("Parent's statics"); }
        { System.out.println("Parent's fields"); }
        Parent() { System.out.println("Parent's constructor"); }
    }

    static class Child extends Parent {
        static final int CONSTANT = 3;
        static { System.out.println("Child's statics"); }
        { System.out.println("Child's fields"); }
        Child() { System.out.println("Child's constructor"); }
    }

    public static void main(String[] args) {
        Child[] children = new Child[Child.CONSTANT];
        System.out.println("an array, and nothing is initialised");
        children[0] = new Child();
    }
}
