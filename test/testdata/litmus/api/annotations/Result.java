package org.openjdk.jcstress.annotations;

public @interface Result {}
