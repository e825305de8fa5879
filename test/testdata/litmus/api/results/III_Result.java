package org.openjdk.jcstress.infra.results;

public class III_Result {
    public int r1, r2, r3;
}
