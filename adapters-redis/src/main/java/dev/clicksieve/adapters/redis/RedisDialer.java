package dev.clicksieve.adapters.redis;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.clicksieve.application.port.Refusal;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.security.cert.CertificateFactory;
import java.util.Iterator;
import java.util.List;
import java.util.function.Function;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLParameters;
import javax.net.ssl.TrustManagerFactory;
import redis.clients.jedis.ClientSetInfoConfig;
import redis.clients.jedis.Connection;
import redis.clients.jedis.DefaultJedisClientConfig;
import redis.clients.jedis.HostAndPort;
import redis.clients.jedis.Protocol.Command;
import redis.clients.jedis.exceptions.JedisConnectionException;
import redis.clients.jedis.exceptions.JedisMovedDataException;

/**
 * Finds the server that holds a pipeline's keys, and connects to it. Jedis's own Sentinel and Cluster clients are not
 * used, as they send a command again when its reply is lost.
 */
final class RedisDialer {
    private static final int CONNECT_MILLIS = 2000;
    private static final int REPLY_MILLIS = 10_000;

    private final RedisAddress address;

    RedisDialer(RedisAddress address) {
        this.address = address;
    }

    Connection dial() {
        return address.sentinel.isEmpty() ? firstThatAnswers(this::toSlot) : toSlot(primary());
    }

    /** Whether the Sentinels now name another primary. A deposed one may go on taking writes that will be thrown away. */
    boolean isDeposed(Connection connection) {
        try {
            return !address.sentinel.isEmpty() && !primary().equals(connection.getHostAndPort());
        } catch (JedisConnectionException noSentinel) {
            return false;
        }
    }

    private HostAndPort primary() {
        return firstThatAnswers(host -> {
            try (Connection sentinel = connect(host, "", address.sentinelPassword, 0)) {
                sentinel.sendCommand(Command.SENTINEL, "get-master-addr-by-name", address.sentinel);
                List<String> primary = sentinel.getMultiBulkReply();
                if (primary == null) {
                    throw new Refusal("the Sentinel at " + host + " knows no primary named " + address.sentinel);
                }
                return new HostAndPort(primary.get(0), Integer.parseInt(primary.get(1)));
            }
        });
    }

    /** Any node of a Cluster says which one has the pipeline's slot. */
    private Connection toSlot(HostAndPort host) {
        Connection connection = connect(host, address.user, address.password, address.database);
        try {
            connection.sendCommand(Command.TYPE, address.prefix);
            connection.getOne();
            return connection;
        } catch (JedisMovedDataException moved) {
            connection.close();
            return connect(moved.getTargetNode(), address.user, address.password, address.database);
        } catch (RuntimeException e) {
            connection.close();
            throw e;
        }
    }

    private <T> T firstThatAnswers(Function<HostAndPort, T> attempt) {
        for (Iterator<RedisAddress.Host> hosts = address.hosts.iterator(); ; ) {
            RedisAddress.Host host = hosts.next();
            try {
                return attempt.apply(new HostAndPort(host.name(), host.port()));
            } catch (JedisConnectionException e) {
                if (!hosts.hasNext()) {
                    throw e;
                }
            }
        }
    }

    @SuppressWarnings("deprecation") // SslOptions takes only key store files, which executors would not have.
    private Connection connect(HostAndPort host, String user, String password, int database) {
        DefaultJedisClientConfig.Builder config = DefaultJedisClientConfig.builder()
                .serverDefaultProtocol()
                .clientSetInfoConfig(ClientSetInfoConfig.DISABLED)
                .connectionTimeoutMillis(CONNECT_MILLIS)
                .socketTimeoutMillis(REPLY_MILLIS)
                .user(user.isEmpty() ? null : user)
                .password(password.isEmpty() ? null : password)
                .database(database);
        if (address.tls) {
            SSLParameters checkingHostName = new SSLParameters();
            checkingHostName.setEndpointIdentificationAlgorithm("HTTPS");
            config.ssl(true).sslSocketFactory(tls().getSocketFactory()).sslParameters(checkingHostName);
        }
        return new Connection(host, config.build());
    }

    private SSLContext tls() {
        try {
            if (address.trustedPem.isEmpty()) {
                return SSLContext.getDefault();
            }
            KeyStore trusted = KeyStore.getInstance(KeyStore.getDefaultType());
            trusted.load(null, null);
            for (Certificate certificate : CertificateFactory.getInstance("X.509")
                    .generateCertificates(new ByteArrayInputStream(address.trustedPem.getBytes(UTF_8)))) {
                trusted.setCertificateEntry("ca" + trusted.size(), certificate);
            }
            TrustManagerFactory trust = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
            trust.init(trusted);
            SSLContext context = SSLContext.getInstance("TLS");
            context.init(null, trust.getTrustManagers(), null);
            return context;
        } catch (GeneralSecurityException | IOException e) {
            throw new Refusal("the ca file of " + address + " is not a PEM certificate", e);
        }
    }
}
