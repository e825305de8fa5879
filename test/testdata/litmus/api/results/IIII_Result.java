package org.openjdk.jcstress.infra.results;

public class IIII_Result {
    public int r1, r2, r3, r4;
}
