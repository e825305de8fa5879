package org.openjdk.jcstress.infra.results;

public class J_Result {
    public long r1;
}
