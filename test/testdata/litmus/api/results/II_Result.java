package org.openjdk.jcstress.infra.results;

public class II_Result {
    public int r1, r2;
}
