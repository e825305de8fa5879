package org.openjdk.jcstress.annotations;

public @interface Arbiter {}
