package org.openjdk.jcstress.annotations;

public @interface JCStressTest {
    Mode value() default Mode.Continuous;
}
