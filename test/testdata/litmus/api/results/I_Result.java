package org.openjdk.jcstress.infra.results;

public class I_Result {
    public int r1;
}
