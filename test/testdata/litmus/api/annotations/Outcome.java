package org.openjdk.jcstress.annotations;

@java.lang.annotation.Repeatable(Outcome.Several.class)
public @interface Outcome {
    String[] id() default "";

    Expect expect();

    String desc() default "";

    @interface Several {
        Outcome[] value();
    }
}
