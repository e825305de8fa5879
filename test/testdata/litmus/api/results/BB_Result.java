package org.openjdk.jcstress.infra.results;

public class BB_Result {
    public byte r1, r2;
}
