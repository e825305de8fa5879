package org.openjdk.jcstress.annotations;

public @interface JCStressMeta {
    Class<?> value();
}
