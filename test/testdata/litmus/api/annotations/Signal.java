package org.openjdk.jcstress.annotations;

public @interface Signal {}
