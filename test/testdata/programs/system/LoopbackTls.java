import java.io.*;
import java.math.BigInteger;
import java.net.InetAddress;
import java.nio.charset.StandardCharsets;
import java.security.*;
import java.security.cert.Certificate;
import java.security.cert.CertificateFactory;
import java.util.HexFormat;
import java.util.concurrent.FutureTask;
import javax.net.ssl.*;

/** TLS 1.3 and 1.2 through the JDK's own providers, with a certificate that is made on the spot. */
public class LoopbackTls {
    public static void main(String[] args) throws Exception {
        KeyPairGenerator generator = KeyPairGenerator.getInstance("EC");
        generator.initialize(256);
        KeyPair keys = generator.generateKeyPair();
        KeyStore store = KeyStore.getInstance("JKS");
        store.load(null, null);
        store.setKeyEntry("server", keys.getPrivate(), new char[0], new Certificate[] {selfSigned(keys)});
        KeyManagerFactory identity = KeyManagerFactory.getInstance("SunX509");
        identity.init(store, new char[0]);
        TrustManagerFactory trust = TrustManagerFactory.getInstance("PKIX");
        trust.init(store);
        SSLContext context = SSLContext.getInstance("TLS");
        context.init(identity.getKeyManagers(), trust.getTrustManagers(), null);

        echo(context, "TLSv1.3", "TLS_AES_256_GCM_SHA384");
        echo(context, "TLSv1.3", "TLS_CHACHA20_POLY1305_SHA256");
        echo(context, "TLSv1.2", "TLS_ECDHE_ECDSA_WITH_AES_128_GCM_SHA256");
    }

    static void echo(SSLContext context, String protocol, String suite) throws Exception {
        InetAddress here = InetAddress.getLoopbackAddress();
        byte[] message = "0123456789".repeat(4000).getBytes(StandardCharsets.US_ASCII);
        try (var listener = context.getServerSocketFactory().createServerSocket(0, 1, here);
                var client = (SSLSocket) context.getSocketFactory().createSocket(here, listener.getLocalPort())) {
            FutureTask<Void> server = new FutureTask<>(() -> {
                try (var peer = listener.accept()) {
                    peer.getOutputStream().write(peer.getInputStream().readNBytes(message.length));
                }
                return null;
            });
            new Thread(server).start();
            client.setEnabledProtocols(new String[] {protocol});
            client.setEnabledCipherSuites(new String[] {suite});
            client.getOutputStream().write(message);
            boolean same = MessageDigest.isEqual(message, client.getInputStream().readAllBytes());
            SSLSession session = client.getSession();
            System.out.println(session.getProtocol() + " " + session.getCipherSuite() + " " + session.getPeerPrincipal() + " " + same);
            server.get();
        }
    }

    static Certificate selfSigned(KeyPair keys) throws Exception {
        byte[] ecdsaWithSha256 = der(0x30, der(6, HexFormat.of().parseHex("2a8648ce3d040302")));
        byte[] name = der(0x30, der(0x31, der(0x30, der(6, new byte[] {0x55, 4, 3}), der(12, "localhost".getBytes()))));
        byte[] validity = der(0x30, der(0x18, "20000101000000Z".getBytes()), der(0x18, "29990101000000Z".getBytes()));
        byte[] body = der(0x30, der(2, BigInteger.ONE.toByteArray()), ecdsaWithSha256, name, validity, name, keys.getPublic().getEncoded());
        Signature signer = Signature.getInstance("SHA256withECDSA");
        signer.initSign(keys.getPrivate());
        signer.update(body);
        byte[] whole = der(0x30, body, ecdsaWithSha256, der(3, new byte[1], signer.sign()));
        return CertificateFactory.getInstance("X.509").generateCertificate(new ByteArrayInputStream(whole));
    }

    static byte[] der(int tag, byte[]... parts) throws IOException {
        ByteArrayOutputStream content = new ByteArrayOutputStream(), out = new ByteArrayOutputStream();
        for (byte[] part : parts) content.write(part);
        int size = content.size();
        out.write(tag);
        if (size > 127) out.write(size > 255 ? 0x82 : 0x81);
        if (size > 255) out.write(size >> 8);
        out.write(size);
        content.writeTo(out);
        return out.toByteArray();
    }
}
